#include "commands/explain/explain.h"

#include "commands/explain/entry_history.h"
#include "commands/explain/query.h"

static hs_fit try_former_names(hs_query *query, const hs_story *story)
{
    hs_entry listed = {story->listed_as, .kind = story->entry.kind};
    hs_fit best = listed.name.size ? hs_query_try(query, &listed) : HS_FIT_NONE;
    for (size_t i = 0; i < story->events.count; i++) {
        const hs_event *event = &story->events.items[i];
        if (event->kind != HS_EVENT_CARRIED)
            continue;
        hs_fit fit = hs_query_try(query, &(hs_entry){event->detail, .kind = story->entry.kind});
        best = HS_MAX(best, fit);
    }
    return best;
}

static json_t *describe_event(const hs_trail *trail, const hs_event *event)
{
    static const char *const detail_keys[HS_EVENT_KIND_COUNT] = {[HS_EVENT_SEEN] = "input",
                                                                 [HS_EVENT_CARRIED] = "from",
                                                                 [HS_EVENT_STALE] = "cause",
                                                                 [HS_EVENT_LEFT] = "cause"};
    const hs_stop *stop = &trail->stops.items[event->stop];
    json_t *described =
        json_pack("{ss so so}", "event", hs_event_name(event->kind), "revision",
                  hs_json_string(stop->revision), "subject", hs_json_string(stop->subject));
    if (detail_keys[event->kind])
        json_object_set_new(described, detail_keys[event->kind], hs_json_text(event->detail));
    if (event->profiles) {
        hs_json_set_count(described, "holders", event->holders);
        hs_json_set_count(described, "profiles", event->profiles);
    }
    return described;
}

static json_t *describe_story(const hs_trail *trail, const hs_story *story)
{
    hs_buffer dotted = {trail->target.arena}, scratch = {trail->target.arena};
    hs_name_parts name = trail->runtime->split_name(&story->entry, &scratch);
    hs_name_write_dotted(&dotted, &name);
    json_t *events = json_array();
    for (size_t i = 0; i < story->events.count; i++)
        json_array_append_new(events, describe_event(trail, &story->events.items[i]));
    return json_pack("{so so ss ss ss ss so so}", "name", hs_json_text(story->entry.name),
                     "short_name", hs_json_text(hs_buffer_view(&dotted)), "kind",
                     story->entry.kind == HS_CLASS ? "class" : "method", "status",
                     hs_standing_name(story->standing), "flags", hs_flags_spell(story->entry.flags),
                     "pending_flags", hs_flags_spell(story->pending_flags), "listed_as",
                     story->listed_as.size ? hs_json_text(story->listed_as) : json_null(), "events",
                     events);
}

bool hs_explain(json_t **out, hs_arena *arena, const hs_settings *settings, const char *name,
                size_t most, hs_error *error)
{
    hs_trail trail;
    hs_stories stories;
    if (name[strspn(name, " \t\r\n")] == '\0')
        return hs_fail(error, HS_USAGE, "the name to explain is empty");
    if (!hs_trail_open(&trail, arena, settings, error) || !hs_stories_read(&stories, &trail, error))
        return false;

    hs_query query = hs_query_parse(arena, trail.runtime, name);
    hs_fit *fits = HS_NEW(arena, hs_fit, stories.count), best = HS_FIT_PART;
    for (size_t i = 0; i < stories.count; i++) {
        hs_fit now = hs_query_try(&query, &stories.items[i].entry);
        hs_fit before = try_former_names(&query, &stories.items[i]);
        fits[i] = HS_MAX(now, before);
        best = HS_MAX(best, fits[i]);
    }
    json_t *matches = json_array();
    size_t count = 0;
    for (size_t i = 0; i < stories.count; i++)
        if (fits[i] == best && count++ < most)
            json_array_append_new(matches, describe_story(&trail, &stories.items[i]));
    *out = hs_json_own(arena,
                       json_pack("{si so so so so so sO?}", "schema", 1, "target",
                                 hs_json_string(settings->target), "revision",
                                 hs_json_string(trail.head->revision), "query",
                                 hs_json_string(name), "match_count", hs_json_count(count),
                                 "matches", matches, "decision", hs_record_decision(trail.head)));
    return true;
}
