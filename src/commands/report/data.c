#include "commands/report/data.h"

#include "store/revision.h"

enum { MOST_INPUTS = 3 };

/* An array that holds each value once: thousands of entries share a class, or their events. */
typedef struct table {
    json_t *rows;
    hs_names spellings;
    hs_buffer scratch;
} table;

static table new_table(hs_arena *arena)
{
    return (table){json_array(), {arena}, {arena}};
}

/* Takes `row`, and gives its position as a new value. */
static json_t *add_row(table *all, json_t *row)
{
    all->scratch.size = 0;
    hs_json_write_line(&all->scratch, row);
    uint32_t number = hs_names_add_copy(&all->spellings, hs_buffer_view(&all->scratch));
    if (number == json_array_size(all->rows))
        json_array_append(all->rows, row);
    json_decref(row);
    return hs_json_count(number);
}

static json_t *describe_run(json_t *decision)
{
    static const char *const keys[] = {"base",    "verdict",     "reason",       "methods",
                                       "classes", "input_count", "skipped_count"};
    json_t *run = json_object(), *inputs = json_array();
    const json_t *all = json_object_get(decision, "inputs");
    for (size_t i = 0; i < HS_COUNT(keys); i++)
        json_object_set(run, keys[i], json_object_get(decision, keys[i]));
    for (size_t i = 0; i < HS_MIN(json_array_size(all), MOST_INPUTS); i++)
        json_array_append(inputs, json_object_get(json_array_get(all, i), "name"));
    json_object_set_new(run, "inputs", inputs);
    return run;
}

static json_t *describe_point(hs_arena *arena, const hs_timeline_point *point)
{
    json_t *runs = json_array();
    for (size_t i = 0; point->record && i < point->record->runs.count; i++)
        json_array_append_new(runs, describe_run(point->record->runs.items[i].decision));
    return json_pack("{so so so so}", "revision", hs_json_string(point->revision), "label",
                     hs_json_string(hs_revision_shorten(arena, point->revision)), "subject",
                     hs_json_string(point->subject), "runs", runs);
}

static json_t *describe_events(const hs_entry_history *history)
{
    json_t *events = json_array();
    for (size_t i = 0; i < history->events.count; i++) {
        const hs_event *event = &history->events.items[i];
        json_array_append_new(
            events, json_pack("[soooo]", hs_event_name(event->kind), hs_json_count(event->point),
                              hs_json_text(event->detail), hs_json_count(event->holders),
                              hs_json_count(event->profiles)));
    }
    return events;
}

json_t *hs_report_describe(const hs_timeline *timeline, const hs_entry_histories *histories)
{
    hs_arena *arena = timeline->target.arena;
    hs_buffer scratch = {arena};
    table types = new_table(arena), states = new_table(arena);
    json_t *points = json_array(), *entries = json_array();
    for (size_t i = 0; i < timeline->points.count; i++)
        json_array_append_new(points, describe_point(arena, &timeline->points.items[i]));
    for (size_t i = 0; i < histories->count; i++) {
        const hs_entry_history *history = &histories->items[i];
        const hs_entry *entry = &history->entry;
        hs_name_parts name = timeline->runtime->split_name(entry, &scratch);
        json_t *type =
            json_pack("[oo]", hs_json_text(name.group), hs_json_text(name.parts[HS_PART_TYPE]));
        json_t *state = json_pack("[ssso]", hs_entry_status_name(history->status),
                                  entry->kind == HS_CLASS ? "C" : hs_flags_spell(entry->flags),
                                  hs_flags_spell(history->pending_flags), describe_events(history));
        json_t *type_row = add_row(&types, type), *state_row = add_row(&states, state);
        json_array_append_new(entries,
                              json_pack("[oooo]", hs_json_text(entry->name), type_row,
                                        hs_json_text(name.parts[HS_PART_METHOD]), state_row));
    }
    return hs_json_own(arena,
                       json_pack("{so ss ss so so so so so}", "target",
                                 hs_json_string(timeline->target.settings->target), "runtime",
                                 timeline->runtime->name, "platform", timeline->runtime->title,
                                 "head", hs_json_string(timeline->head->revision), "stops", points,
                                 "types", types.rows, "states", states.rows, "entries", entries));
}
