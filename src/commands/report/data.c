#include "commands/report/data.h"

#include "commands/report/tables.h"
#include "store/revision.h"

enum { MOST_INPUTS = 3 };

/* `decision` may be NULL. */
static json_t *describe_run(json_t *decision)
{
    static const char *const keys[] = {"base",    "verdict",     "reason",       "methods",
                                       "classes", "input_count", "skipped_count"};
    static const char *const effect_keys[] = {"since", "methods", "code_bytes"};
    json_t *run = json_object(), *inputs = json_array(), *effect = json_object();
    const json_t *all = json_object_get(decision, "inputs");
    for (size_t i = 0; i < HS_COUNT(keys); i++)
        json_object_set(run, keys[i], json_object_get(decision, keys[i]));
    for (size_t i = 0; i < HS_COUNT(effect_keys); i++)
        json_object_set(effect, effect_keys[i],
                        json_object_get(json_object_get(decision, "effect"), effect_keys[i]));
    for (size_t i = 0; i < HS_MIN(json_array_size(all), MOST_INPUTS); i++)
        json_array_append(inputs, json_object_get(json_array_get(all, i), "name"));
    json_object_set_new(run, "inputs", inputs);
    json_object_set_new(run, "effect", effect);
    return run;
}

/* Describes the record's runs, and adds their lists to `tables` unless that is NULL. A record that
 * has no run gets one with no verdict. */
static bool add_runs(json_t *runs, hs_report_tables *tables, hs_timeline *timeline, hs_past *past,
                     const hs_record *record, uint32_t point, hs_error *error)
{
    if (!record)
        return hs_fail(error, HS_IO, "a record was removed while the report was made");
    const hs_trails *trails = hs_past_replay(past, record, point);
    hs_run_rows *lists = NULL;
    if (tables) {
        hs_entry_histories histories = hs_entry_histories_at(timeline, past, trails, record);
        if (!hs_rows_of_record(&lists, record, point, &histories, error))
            return false;
    }
    for (size_t i = 0; i < HS_MAX(record->runs.count, 1); i++) {
        json_t *run = describe_run(record->runs.count ? record->runs.items[i].decision : NULL);
        if (lists && lists[i].is_known)
            hs_json_set_count(run, "list", hs_report_tables_add(tables, &lists[i]));
        json_array_append_new(runs, run);
    }
    return true;
}

static json_t *describe_points(const hs_timeline *timeline, json_t *runs)
{
    hs_arena *arena = timeline->target.arena;
    json_t *points = json_array();
    for (size_t i = 0; i < timeline->points.count; i++) {
        const hs_timeline_point *point = &timeline->points.items[i];
        const char *missing = point->missing ? hs_revision_shorten(arena, point->missing) : NULL;
        json_array_append_new(
            points, json_pack("{so so so so sO?}", "revision", hs_json_string(point->revision),
                              "label", hs_json_string(hs_revision_shorten(arena, point->revision)),
                              "subject", hs_json_string(point->subject), "missing",
                              hs_json_string(missing), "runs", json_array_get(runs, i)));
    }
    return points;
}

bool hs_report_describe(json_t **out, hs_timeline *timeline, size_t shown, size_t most_listed,
                        hs_error *error)
{
    hs_arena *arena = timeline->target.arena;
    hs_report_tables *tables = hs_report_tables_new(arena, timeline->runtime);
    hs_past *past = hs_past_new(timeline);
    json_t *runs = hs_json_own(arena, json_array());
    for (uint32_t point = 0; point < timeline->length; point++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        json_array_append_new(runs, json_array());
        bool is_listed =
            timeline->length - point <= most_listed || point == timeline->heads.items[0];
        bool done = hs_timeline_read(&record, scratch, timeline, point,
                                     is_listed ? HS_RECORD_WHOLE : HS_RECORD_CHANGES, error) &&
                    add_runs(json_array_get(runs, point), is_listed ? tables : NULL, timeline, past,
                             record, point, error);
        hs_arena_free(scratch);
        if (!done)
            return false;
    }
    *out = hs_json_own(arena,
                       json_pack("{so ss ss so so so}", "target",
                                 hs_json_string(timeline->target.settings->target), "runtime",
                                 timeline->runtime->name, "platform", timeline->runtime->title,
                                 "head", hs_json_string(timeline->head->revision), "shown",
                                 hs_json_count(shown), "stops", describe_points(timeline, runs)));
    hs_report_tables_describe(*out, tables);
    return true;
}
