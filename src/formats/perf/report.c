#include "formats/perf/report.h"

#include "base/path.h"
#include "base/sort.h"
#include "formats/dex/code.h"

typedef struct row {
    uint64_t counts[2];
    uint64_t rank;       /* orders rows whose first counts are equal */
    const char *details; /* columns before the names, each with its tab; may be NULL */
    hs_text file, name;  /* `file` is a column only if it has data */
} row;

typedef HS_LIST(row) rows;

static int name_order(const void *a, const void *b)
{
    const row *left = a, *right = b;
    int order = hs_text_compare(left->file, right->file);
    return order ? order : hs_text_compare(left->name, right->name);
}

static int row_order(const void *a, const void *b)
{
    const row *left = a, *right = b;
    int order = HS_ORDER(right->counts[0], left->counts[0]);
    order = order ? order : HS_ORDER(right->rank, left->rank);
    return order ? order : name_order(a, b);
}

static void write_table(hs_buffer *out, const char *header, rows *table)
{
    HS_SORT(table, row_order);
    hs_buffer_string(out, header);
    for (size_t i = 0; i < table->count; i++) {
        const row *line = &table->items[i];
        hs_buffer_format(out, "%llu\t%llu\t%s", (unsigned long long)line->counts[0],
                         (unsigned long long)line->counts[1], line->details ? line->details : "");
        if (line->file.data) {
            hs_buffer_escape(out, line->file);
            hs_buffer_char(out, '\t');
        }
        hs_buffer_escape(out, line->name);
        hs_buffer_char(out, '\n');
    }
}

typedef struct symbol_table {
    const hs_perf_images *images;
    hs_names frames; /* numbered as `lines` */
    rows lines;
} symbol_table;

/* A thread's latest sample. Its duration is not known until the thread's next sample. */
typedef struct waiting {
    bool is_set;
    hs_perf_frame frame;
    uint64_t time;
} waiting;

static void add_sample(symbol_table *table, hs_perf_frame frame, uint64_t period)
{
    uint32_t at = hs_names_add_copy(&table->frames, (hs_bytes){(const char *)&frame, sizeof frame});
    if (at == table->lines.count)
        HS_PUSH(table->frames.arena, &table->lines,
                (row){.file = hs_perf_image_name(table->images, frame),
                      .name = hs_perf_symbol_name(table->images, frame)});
    table->lines.items[at].counts[0]++;
    table->lines.items[at].counts[1] += period;
}

static void add_by_time(symbol_table *table, hs_perf_replay *replay, uint32_t event)
{
    HS_LIST(waiting) threads = {0};
    while (hs_perf_replay_next(replay)) {
        const hs_perf_sample *sample = &replay->sample;
        if (sample->event != event && !replay->recording->events.items[sample->event].is_off_cpu)
            continue;
        while (threads.count <= replay->thread)
            HS_PUSH(table->frames.arena, &threads, (waiting){0});
        waiting *earlier = &threads.items[replay->thread];
        if (earlier->is_set)
            add_sample(table, earlier->frame,
                       sample->time > earlier->time ? sample->time - earlier->time : 1);
        *earlier = (waiting){true, hs_perf_replay_leaf(replay), sample->time};
    }
}

static void join_equal_names(rows *table)
{
    HS_SORT(table, name_order);
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        const row *line = &table->items[i];
        if (kept && name_order(&table->items[kept - 1], line) == 0) {
            table->items[kept - 1].counts[0] += line->counts[0];
            table->items[kept - 1].counts[1] += line->counts[1];
        } else {
            table->items[kept++] = *line;
        }
    }
    table->count = kept;
}

bool hs_perf_report_symbols(hs_buffer *out, hs_perf_replay *replay, uint32_t event,
                            bool adds_off_cpu, hs_error *error)
{
    symbol_table table = {&replay->images, .frames.arena = out->arena};
    if (adds_off_cpu)
        add_by_time(&table, replay, event);
    else
        while (hs_perf_replay_next(replay))
            if (replay->sample.event == event)
                add_sample(&table, hs_perf_replay_leaf(replay), replay->sample.period);
    if (!hs_perf_replay_check(replay, error))
        return false;
    join_equal_names(&table.lines);
    write_table(out, "self_samples\tself_events\tdso\tsymbol\n", &table.lines);
    return true;
}

static row row_of(const hs_perf_credit *credit, hs_text name)
{
    return (row){{credit->top.count, credit->stack.count}, credit->stack.count, .name = name};
}

void hs_perf_report_java(hs_buffer *out, const hs_perf_java_names *names,
                         const hs_perf_tally *tally)
{
    rows table = {0};
    for (size_t i = 0; i < names->accounts.count; i++)
        if (tally->credits[i].stack.count)
            HS_PUSH(out->arena, &table, row_of(&tally->credits[i], names->names.texts.items[i]));
    write_table(out, "top_samples\tstack_samples\tmethod\n", &table);
}

static const char *describe_tie(hs_arena *arena, const hs_perf_tie *tie, const hs_app *app)
{
    if (tie->by == HS_PERF_AMBIGUOUS)
        return "-\t-\t-\t-\tambiguous\t";
    hs_dex_ref method = tie->methods.items[0];
    const hs_dex_source *source = app->dexes.items[method.dex].source;
    const hs_dex *holder = hs_app_dex_at(app, method.dex);
    hs_buffer dex = {arena};
    hs_buffer_escape(
        &dex, hs_text_of(source->zip ? source->entry.name : hs_path_name(source->file.path)));
    return hs_format(arena, "%.*s\t%u\t0x%zx\t%u\t%s\t", HS_SHOW(dex), method.index,
                     hs_code_start(holder, method.index), hs_code_size(holder, method.index),
                     tie->by == HS_PERF_BY_OFFSET ? "offset" : "name");
}

void hs_perf_report_methods(hs_buffer *out, const hs_perf_ties *ties, const hs_perf_tally *tally,
                            hs_symbols *symbols)
{
    rows table = {0};
    hs_texts names = {0};
    for (size_t i = 0; i < ties->all.count; i++) {
        const hs_perf_tie *tie = &ties->all.items[i];
        if (tally->credits[i].stack.count == 0)
            continue;
        hs_symbols_name_method(&names, symbols, tie->methods.items[0]);
        row line =
            row_of(&tally->credits[i], tie->by == HS_PERF_AMBIGUOUS ? tie->name : names.items[0]);
        line.details = describe_tie(out->arena, tie, symbols->app);
        HS_PUSH(out->arena, &table, line);
    }
    write_table(out,
                "top_samples\tstack_samples\tdex\tmethod_idx\tinsns_offset\tinsns_bytes\ttied_by\t"
                "method\n",
                &table);
}
