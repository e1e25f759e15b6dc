#include "commands/report/tables.h"

#include "base/sort.h"
#include "store/change_list.h"

/* An array that holds each value once. */
typedef struct table {
    json_t *values;
    hs_names keys;
    hs_buffer key; /* of the value at hand */
} table;

/* An entry in one state, in an unbroken run of lists. */
typedef struct span {
    hs_text name;
    uint32_t name_number, state, code_bytes, first, last;
    uint32_t previous; /* the span that was made before it for its name, or HS_NONE */
} span;

struct hs_report_tables {
    hs_arena *arena;
    const hs_runtime *runtime;
    table types, names, states;
    HS_LIST(span) spans;
    HS_LIST(uint32_t) latest; /* by a name's number: its last span, or HS_NONE */
    uint32_t list_count;
    hs_buffer scratch;
};

static table new_table(hs_arena *arena)
{
    return (table){hs_json_own(arena, json_array()), {arena}, {arena}};
}

hs_report_tables *hs_report_tables_new(hs_arena *arena, const hs_runtime *runtime)
{
    hs_report_tables *tables = HS_NEW(arena, hs_report_tables, 1);
    *tables = (hs_report_tables){
        arena, runtime, new_table(arena), new_table(arena), new_table(arena), .scratch = {arena}};
    return tables;
}

static void add_to_key(table *in, uint64_t number, hs_text text)
{
    hs_buffer_uleb(&in->key, number);
    hs_buffer_uleb(&in->key, text.size);
    hs_buffer_text(&in->key, text);
}

/* Takes the key. If it is new, the caller has to append the value. */
static bool is_new(uint32_t *number, table *in)
{
    *number = hs_names_add_copy(&in->keys, hs_buffer_view(&in->key));
    in->key.size = 0;
    return *number == json_array_size(in->values);
}

static uint32_t number_type(hs_report_tables *tables, const hs_name_parts *name)
{
    uint32_t number;
    add_to_key(&tables->types, name->group.size, name->parts[HS_PART_TYPE]);
    add_to_key(&tables->types, 0, name->group);
    if (is_new(&number, &tables->types))
        json_array_append_new(
            tables->types.values,
            json_pack("[oo]", hs_json_text(name->group), hs_json_text(name->parts[HS_PART_TYPE])));
    return number;
}

static uint32_t number_name(hs_report_tables *tables, uint8_t kind, hs_text name)
{
    uint32_t number;
    hs_buffer_text(&tables->names.key, name);
    hs_buffer_char(&tables->names.key, (char)kind);
    if (!is_new(&number, &tables->names))
        return number;
    hs_name_parts parts =
        tables->runtime->split_name(&(hs_entry){name, .kind = kind}, &tables->scratch);
    json_array_append_new(tables->names.values,
                          json_pack("[ooo]", hs_json_text(name),
                                    hs_json_count(number_type(tables, &parts)),
                                    hs_json_text(parts.parts[HS_PART_METHOD])));
    HS_PUSH(tables->arena, &tables->latest, HS_NONE);
    return number;
}

static json_t *describe_name(hs_report_tables *tables, uint8_t kind, hs_text name)
{
    return name.size ? hs_json_count(number_name(tables, kind, name)) : json_null();
}

static json_t *describe_state(hs_report_tables *tables, const hs_row *row)
{
    const hs_entry_history *history = &row->history;
    uint8_t kind = history->entry.kind;
    json_t *events = json_array();
    for (size_t i = 0; i < history->events.count; i++) {
        const hs_event *event = &history->events.items[i];
        json_array_append_new(
            events,
            json_pack("[soooo]", hs_event_name(event->kind), hs_json_count(event->point),
                      event->kind == HS_EVENT_CARRIED ? describe_name(tables, kind, event->detail)
                                                      : hs_json_text(event->detail),
                      hs_json_count(event->holders), hs_json_count(event->profiles)));
    }
    return json_pack("[ssssiioo]", hs_entry_status_name(history->status),
                     kind == HS_CLASS ? "C" : hs_flags_spell(history->entry.flags),
                     hs_flags_spell(history->pending_flags), hs_counted_spell(row->counted),
                     row->has_changed, history->entry.is_unbound,
                     describe_name(tables, kind, history->listed_as), events);
}

static uint32_t number_state(hs_report_tables *tables, const hs_row *row)
{
    const hs_entry_history *history = &row->history;
    const uint8_t facts[] = {(uint8_t)history->status,
                             history->entry.kind,
                             history->entry.flags,
                             history->pending_flags,
                             history->entry.is_unbound,
                             row->has_changed,
                             row->counted};
    table *states = &tables->states;
    uint32_t number;
    hs_buffer_text(&states->key, (hs_bytes){(const char *)facts, sizeof facts});
    add_to_key(states, 0, history->listed_as);
    for (size_t i = 0; i < history->events.count; i++) {
        const hs_event *event = &history->events.items[i];
        add_to_key(states, event->kind, event->detail);
        hs_buffer_uleb(&states->key, event->point);
        hs_buffer_uleb(&states->key, event->holders);
        hs_buffer_uleb(&states->key, event->profiles);
    }
    if (is_new(&number, states))
        json_array_append_new(states->values, describe_state(tables, row));
    return number;
}

static void add_row(hs_report_tables *tables, const hs_row *row, uint32_t list)
{
    const hs_entry *entry = &row->history.entry;
    uint32_t name = number_name(tables, entry->kind, entry->name);
    uint32_t state = number_state(tables, row);
    for (uint32_t at = tables->latest.items[name]; at != HS_NONE;) {
        span *one = &tables->spans.items[at];
        if (one->last + 1 == list && one->state == state && one->code_bytes == entry->code_bytes) {
            one->last = list;
            return;
        }
        at = one->previous;
    }
    HS_PUSH(tables->arena, &tables->spans,
            (span){hs_text_slice(tables->names.keys.texts.items[name], 0, entry->name.size), name,
                   state, entry->code_bytes, list, list, tables->latest.items[name]});
    tables->latest.items[name] = (uint32_t)tables->spans.count - 1;
}

uint32_t hs_report_tables_add(hs_report_tables *tables, const hs_run_rows *list)
{
    for (size_t i = 0; i < list->rows.count; i++)
        add_row(tables, &list->rows.items[i], tables->list_count);
    return tables->list_count++;
}

void hs_report_tables_describe(json_t *data, hs_report_tables *tables)
{
    json_t *rows = json_array();
    HS_SORT_TEXTS(&tables->spans);
    for (size_t i = 0; i < tables->spans.count; i++) {
        const span *one = &tables->spans.items[i];
        const uint32_t cells[] = {one->name_number, one->state, one->code_bytes, one->first,
                                  one->last};
        for (size_t cell = 0; cell < HS_COUNT(cells); cell++)
            json_array_append_new(rows, hs_json_count(cells[cell]));
    }
    json_object_set(data, "types", tables->types.values);
    json_object_set(data, "names", tables->names.values);
    json_object_set(data, "states", tables->states.values);
    json_object_set_new(data, "rows", rows);
}
