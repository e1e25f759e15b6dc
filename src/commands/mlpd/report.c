/* The report on a log, as JSON: sections of figures and tables. Times end in "_ns". */
#include "base/names.h"
#include "base/sort.h"
#include "commands/mlpd/mlpd.h"
#include "formats/mono/log/activity.h"
#include "runtimes/mono/log_facts.h"

typedef struct reporter {
    hs_arena *arena;
    hs_log_activity activity;
    hs_log_methods methods;
    size_t most_rows;
} reporter;

/* A row, before its table is sorted and cut. */
typedef struct ranked {
    uint64_t weight;
    hs_text name;
    const void *item;
} ranked;

typedef HS_LIST(ranked) ranking;

static json_t *add_child(json_t *object, const char *key, json_t *child)
{
    json_object_set_new(object, key, child);
    return child;
}

static json_t *add_row(json_t *table)
{
    json_t *row = json_object();
    json_array_append_new(table, row);
    return row;
}

static void set_name(json_t *row, hs_text name)
{
    json_object_set_new(row, "name", hs_json_text(name));
}

static hs_text pointer_text(hs_arena *arena, uint64_t pointer)
{
    return hs_text_of(hs_format(arena, "0x%llx", (unsigned long long)pointer));
}

static int by_weight(const void *a, const void *b)
{
    const ranked *first = a, *second = b;
    int order = HS_ORDER(second->weight, first->weight);
    return order ? order : hs_text_compare(first->name, second->name);
}

static void keep_top(const reporter *report, ranking *rows)
{
    HS_SORT(rows, by_weight);
    rows->count = HS_MIN(rows->count, report->most_rows);
}

/* Adds a table of the methods whose count at `offset` is not 0, and returns the sum of those. */
static uint64_t add_method_table(reporter *report, json_t *table, const hs_log_methods *methods,
                                 const char *key, size_t offset)
{
    ranking rows = {0};
    uint64_t sum = 0;
    for (size_t i = 0; i < methods->count; i++) {
        ranked row = {.name = methods->items[i].name};
        memcpy(&row.weight, (const char *)&methods->items[i] + offset, sizeof row.weight);
        sum += row.weight;
        if (row.weight)
            HS_PUSH(report->arena, &rows, row);
    }
    keep_top(report, &rows);
    for (size_t i = 0; i < rows.count; i++) {
        json_t *row = add_row(table);
        hs_json_set_count(row, key, rows.items[i].weight);
        set_name(row, rows.items[i].name);
    }
    return sum;
}

static void add_calls(reporter *report, json_t *section)
{
    ranking rows = {0};
    for (size_t i = 0; i < report->methods.count && report->methods.items[i].calls; i++) {
        const hs_log_method *method = &report->methods.items[i];
        HS_PUSH(report->arena, &rows, (ranked){method->self_time, method->name, method});
    }
    hs_json_set_count(section, "count", report->activity.catalog.counts[HS_LOG_ENTER]);
    hs_json_set_count(section, "called_methods", rows.count);
    keep_top(report, &rows);
    json_t *table = add_child(section, "methods", json_array());
    for (size_t i = 0; i < rows.count; i++) {
        const hs_log_method *method = rows.items[i].item;
        json_t *row = add_row(table);
        hs_json_set_count(row, "self_ns", method->self_time);
        hs_json_set_count(row, "total_ns", method->total_time);
        hs_json_set_count(row, "calls", method->calls);
        set_name(row, method->name);
    }
}

static void add_jit(reporter *report, json_t *section)
{
    json_t *table = json_array();
    hs_json_set_count(section, "compiled_methods",
                      hs_log_compiled_count(&report->activity.catalog));
    hs_json_set_count(section, "code_bytes",
                      add_method_table(report, table, &report->methods, "bytes",
                                       offsetof(hs_log_method, code_size)));
    hs_json_set_count(section, "stubs", report->activity.catalog.counts[HS_LOG_STUB]);
    hs_json_set_count(section, "stub_bytes", report->activity.stub_bytes);
    add_child(section, "methods", table);
}

static void add_samples(reporter *report, json_t *section)
{
    const hs_log_catalog *catalog = &report->activity.catalog;
    hs_log_methods symbols = hs_log_methods_by_name(report->arena, &catalog->symbols);
    json_t *managed = json_array(), *native = json_array();
    size_t offset = offsetof(hs_log_method, samples);
    uint64_t in_methods = add_method_table(report, managed, &report->methods, "samples", offset);
    uint64_t in_symbols = add_method_table(report, native, &symbols, "samples", offset);
    hs_json_set_count(section, "count", catalog->counts[HS_LOG_SAMPLE]);
    hs_json_set_count(section, "managed", in_methods);
    hs_json_set_count(section, "native", in_symbols);
    hs_json_set_count(section, "unresolved",
                      catalog->counts[HS_LOG_SAMPLE] - in_methods - in_symbols);
    add_child(section, "methods", managed);
    add_child(section, "native_functions", native);
}

static void add_census(const reporter *report, json_t *section, const hs_log_census *census)
{
    hs_arena *scratch = hs_arena_new();
    hs_names names = {scratch};
    hs_log_objects all = {0}, *sums = HS_NEW(scratch, hs_log_objects, census->count);
    for (size_t i = 0; i < census->count; i++) {
        hs_text name = hs_log_class_name(census->items[i].type);
        hs_log_objects *sum = &sums[hs_names_add(&names, name.size ? name : HS_TEXT("unknown"))];
        sum->count += census->items[i].count;
        sum->bytes += census->items[i].bytes;
        all.count += census->items[i].count;
        all.bytes += census->items[i].bytes;
    }
    ranking rows = {0};
    for (size_t i = 0; i < names.texts.count; i++)
        HS_PUSH(scratch, &rows, (ranked){sums[i].bytes, names.texts.items[i], &sums[i]});
    keep_top(report, &rows);
    hs_json_set_count(section, "objects", all.count);
    hs_json_set_count(section, "bytes", all.bytes);
    json_t *table = add_child(section, "classes", json_array());
    for (size_t i = 0; i < rows.count; i++) {
        json_t *row = add_row(table);
        hs_json_set_count(row, "bytes", rows.items[i].weight);
        hs_json_set_count(row, "objects", ((const hs_log_objects *)rows.items[i].item)->count);
        set_name(row, rows.items[i].name);
    }
    hs_arena_free(scratch);
}

static void add_allocations(reporter *report, json_t *section)
{
    add_census(report, section, &report->activity.allocations);
}

static void set_spans(json_t *row, const hs_log_spans *spans)
{
    hs_json_set_count(row, "count", spans->count);
    hs_json_set_count(row, "total_ns", spans->total);
    hs_json_set_count(row, "longest_ns", spans->longest);
}

static void add_gc(reporter *report, json_t *section)
{
    const hs_log_activity *activity = &report->activity;
    hs_json_set_count(section, "pauses", activity->pauses.count);
    hs_json_set_count(section, "paused_ns", activity->pauses.total);
    hs_json_set_count(section, "longest_pause_ns", activity->pauses.longest);
    hs_json_set_count(section, "resizes", activity->catalog.counts[HS_LOG_GC_RESIZE]);
    hs_json_set_count(section, "largest_heap_bytes", activity->largest_heap);
    hs_json_set_count(section, "moved_objects", activity->moves);
    hs_json_set_count(section, "finalized_objects",
                      activity->catalog.counts[HS_LOG_FINALIZER_START]);
    json_t *table = add_child(section, "collections", json_array());
    for (size_t generation = 0; generation < HS_LOG_GENERATIONS; generation++) {
        if (!activity->collections[generation].count)
            continue;
        json_t *row = add_row(table);
        hs_json_set_count(row, "generation", generation);
        set_spans(row, &activity->collections[generation]);
    }
    table = add_child(section, "handles", json_array());
    for (size_t kind = 0; kind < HS_LOG_HANDLE_KINDS; kind++) {
        if (!activity->handles_created[kind] && !activity->handles_freed[kind])
            continue;
        json_t *row = add_row(table);
        hs_json_set_count(row, "created", activity->handles_created[kind]);
        hs_json_set_count(row, "freed", activity->handles_freed[kind]);
        add_child(row, "kind", json_string(hs_log_word(HS_KEY_HANDLE_KIND, kind)));
    }
}

static void add_exceptions(reporter *report, json_t *section)
{
    hs_json_set_count(section, "throws", report->activity.catalog.counts[HS_LOG_THROW]);
    for (size_t kind = 0; kind < HS_LOG_CLAUSE_KINDS; kind++) {
        const char *word = hs_log_word(HS_KEY_CLAUSE, kind);
        if (word)
            hs_json_set_count(section, hs_format(report->arena, "%s_clauses", word),
                              report->activity.clauses[kind]);
    }
    add_method_table(report, add_child(section, "methods", json_array()), &report->methods,
                     "throws", offsetof(hs_log_method, throws));
}

static void add_monitors(reporter *report, json_t *section)
{
    const hs_log_activity *activity = &report->activity;
    for (size_t state = HS_LOG_CONTENDED; state <= HS_LOG_FAILED; state++)
        hs_json_set_count(section, hs_log_word(HS_KEY_STATE, state), activity->monitors[state]);
    hs_json_set_count(section, "waited_ns", activity->waits.total);
    ranking rows = {0};
    for (size_t i = 0; i < activity->locks.all.count; i++) {
        hs_map_slot lock = activity->locks.all.items[i];
        const hs_log_spans *waits = lock.item;
        HS_PUSH(report->arena, &rows,
                (ranked){waits->total, pointer_text(report->arena, lock.key), waits});
    }
    keep_top(report, &rows);
    json_t *table = add_child(section, "locks", json_array());
    for (size_t i = 0; i < rows.count; i++) {
        json_t *row = add_row(table);
        set_spans(row, rows.items[i].item);
        add_child(row, "object", hs_json_text(rows.items[i].name));
    }
}

static void add_counters(reporter *report, json_t *section)
{
    const hs_map *counters = &report->activity.counters;
    hs_json_set_count(section, "readings", report->activity.catalog.counts[HS_LOG_COUNTER_VALUES]);
    json_t *table = add_child(section, "last_values", json_array());
    for (size_t i = 0; i < counters->all.count; i++) {
        const hs_log_counter *counter = counters->all.items[i].item;
        if (counter->last.form == HS_FORM_ABSENT)
            continue;
        json_t *row = add_row(table);
        add_child(row, "value", hs_log_json(&counter->last));
        add_child(row, "unit", hs_json_string(hs_log_word(HS_KEY_UNIT, counter->unit)));
        add_child(row, "section", hs_json_text(counter->section));
        set_name(row, counter->name);
    }
}

static int by_time(const void *a, const void *b)
{
    return HS_ORDER(((const hs_log_heap_shot *)a)->time, ((const hs_log_heap_shot *)b)->time);
}

static void add_heap_shots(reporter *report, json_t *shots)
{
    hs_log_activity *activity = &report->activity;
    HS_SORT(&activity->heap_shots, by_time);
    for (size_t i = 0; i < activity->heap_shots.count; i++) {
        const hs_log_heap_shot *shot = &activity->heap_shots.items[i];
        json_t *section = add_row(shots);
        add_child(section, "time_ns",
                  json_integer((json_int_t)(shot->time - activity->catalog.decoder.origin)));
        add_census(report, section, &shot->census);
    }
}

static void add_log(reporter *report, json_t *section)
{
    const hs_log_catalog *catalog = &report->activity.catalog;
    hs_mlpd_describe(section, catalog);
    hs_json_set_count(section, "duration_ns", report->activity.duration);
    add_child(section, "images", hs_mlpd_images(catalog));
    json_t *table = add_child(section, "threads", json_array());
    for (size_t i = 0; i < catalog->threads.all.count; i++) {
        hs_map_slot thread = catalog->threads.all.items[i];
        json_t *row = add_row(table);
        add_child(row, "id", hs_json_text(pointer_text(report->arena, thread.key)));
        set_name(row, ((const hs_log_thread *)thread.item)->name);
    }
}

bool hs_mlpd_report(json_t **out, hs_arena *arena, const char *path, size_t most_rows,
                    hs_error *error)
{
    hs_file file;
    reporter report = {arena, .most_rows = most_rows};
    if (!hs_file_read(&file, arena, path, error) ||
        !hs_log_activity_read(&report.activity, arena, &file, error))
        return false;
    hs_mlpd_warn_if_unfinished(&report.activity.catalog);
    report.methods = hs_log_methods_by_name(arena, &report.activity.catalog.methods);
    *out = hs_json_own(arena, json_pack("{s:i}", "schema", 1));
    add_log(&report, add_child(*out, "log", json_object()));
    add_calls(&report, add_child(*out, "calls", json_object()));
    add_jit(&report, add_child(*out, "jit", json_object()));
    add_samples(&report, add_child(*out, "samples", json_object()));
    add_allocations(&report, add_child(*out, "allocations", json_object()));
    add_gc(&report, add_child(*out, "gc", json_object()));
    add_exceptions(&report, add_child(*out, "exceptions", json_object()));
    add_monitors(&report, add_child(*out, "monitors", json_object()));
    add_counters(&report, add_child(*out, "counters", json_object()));
    add_heap_shots(&report, add_child(*out, "heap_shots", json_array()));
    return true;
}
