#include "commands/explain/explain.h"

#include "commands/explain/entry_history.h"
#include "commands/explain/query.h"

static hs_fit try_former_names(hs_query *query, const hs_entry_history *history)
{
    hs_entry listed = {history->listed_as, .kind = history->entry.kind};
    hs_fit best = listed.name.size ? hs_query_try(query, &listed) : HS_FIT_NONE;
    for (size_t i = 0; i < history->events.count; i++) {
        const hs_event *event = &history->events.items[i];
        if (event->kind != HS_EVENT_CARRIED)
            continue;
        hs_fit fit = hs_query_try(query, &(hs_entry){event->detail, .kind = history->entry.kind});
        best = HS_MAX(best, fit);
    }
    return best;
}

static json_t *describe_event(const hs_timeline *timeline, const hs_event *event)
{
    static const char *const detail_keys[HS_EVENT_KIND_COUNT] = {[HS_EVENT_SEEN] = "input",
                                                                 [HS_EVENT_CARRIED] = "from",
                                                                 [HS_EVENT_STALE] = "cause",
                                                                 [HS_EVENT_LEFT] = "cause"};
    const hs_timeline_point *point = &timeline->points.items[event->point];
    json_t *described =
        json_pack("{ss so so}", "event", hs_event_name(event->kind), "revision",
                  hs_json_string(point->revision), "subject", hs_json_string(point->subject));
    if (detail_keys[event->kind])
        json_object_set_new(described, detail_keys[event->kind], hs_json_text(event->detail));
    if (event->profiles) {
        hs_json_set_count(described, "holders", event->holders);
        hs_json_set_count(described, "profiles", event->profiles);
    }
    return described;
}

static json_t *describe_history(const hs_timeline *timeline, const hs_entry_history *history)
{
    hs_buffer dotted = {timeline->target.arena}, scratch = {timeline->target.arena};
    hs_name_parts name = timeline->runtime->split_name(&history->entry, &scratch);
    hs_name_write_dotted(&dotted, &name);
    json_t *events = json_array();
    for (size_t i = 0; i < history->events.count; i++)
        json_array_append_new(events, describe_event(timeline, &history->events.items[i]));
    return json_pack("{so so ss ss ss ss so so* so* so}", "name", hs_json_text(history->entry.name),
                     "short_name", hs_json_text(hs_buffer_view(&dotted)), "kind",
                     history->entry.kind == HS_CLASS ? "class" : "method", "status",
                     hs_entry_status_name(history->status), "flags",
                     hs_flags_spell(history->entry.flags), "pending_flags",
                     hs_flags_spell(history->pending_flags), "listed_as",
                     history->listed_as.size ? hs_json_text(history->listed_as) : json_null(),
                     "part_of", history->part_of.size ? hs_json_text(history->part_of) : NULL,
                     "unbound", history->entry.is_unbound ? json_true() : NULL, "events", events);
}

bool hs_explain(json_t **out, hs_arena *arena, const hs_settings *settings, const char *name,
                size_t most, hs_error *error)
{
    hs_timeline timeline;
    hs_entry_histories histories;
    if (name[strspn(name, " \t\r\n")] == '\0')
        return hs_fail(error, HS_USAGE, "the name to explain is empty");
    if (!hs_timeline_open(&timeline, arena, settings, error) ||
        !hs_entry_histories_read(&histories, &timeline, error))
        return false;

    hs_query query = hs_query_parse(arena, timeline.runtime, name);
    hs_fit *fits = HS_NEW(arena, hs_fit, histories.count), best = HS_FIT_PART;
    for (size_t i = 0; i < histories.count; i++) {
        hs_fit now = hs_query_try(&query, &histories.items[i].entry);
        hs_fit before = try_former_names(&query, &histories.items[i]);
        fits[i] = HS_MAX(now, before);
        best = HS_MAX(best, fits[i]);
    }
    json_t *matches = json_array();
    size_t count = 0;
    for (size_t i = 0; i < histories.count; i++)
        if (fits[i] == best && count++ < most)
            json_array_append_new(matches, describe_history(&timeline, &histories.items[i]));
    *out = hs_json_own(arena, json_pack("{si so so so so so sO?}", "schema", 1, "target",
                                        hs_json_string(settings->target), "revision",
                                        hs_json_string(timeline.head->revision), "query",
                                        hs_json_string(name), "match_count", hs_json_count(count),
                                        "matches", matches, "decision",
                                        hs_record_decision(timeline.head)));
    return true;
}
