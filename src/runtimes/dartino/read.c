/* Dartino's profiles on their way into the model: ticks, and lists of functions. */
#include "formats/dartino/list.h"
#include "formats/dartino/tally.h"
#include "runtimes/dartino/dartino.h"

static bool fail_for_snapshot(hs_reading *reading, const hs_dartino_ticks *ticks, hs_error *error)
{
    const hs_dartino_snapshots *apps = reading->build->state;
    hs_arena *arena = reading->profile.arena;
    reading->is_of_another_build = true;
    hs_error_set(error, HS_BAD_INPUT, "%s was recorded on another snapshot", reading->file->path);
    hs_error_set_detail(error, "the hashtag is %s there, %s in %s",
                        hs_dartino_spell_hashtag(arena, ticks->sites.items[0].hashtag),
                        hs_dartino_spell_hashtag(arena, (uint32_t)apps->items[0].hashtag),
                        apps->items[0].path);
    return hs_hint(error, "record it again on this snapshot, or convert it to text with the "
                          "program info of the one it came from");
}

/* Every tick in bytecode that names no function is told of, or refused. */
static bool account_for(hs_reading *reading, const hs_dartino_ticks *ticks,
                        const hs_dartino_tally *tally, hs_error *error)
{
    const char *path = reading->file->path;
    hs_arena *arena = reading->profile.arena;
    uint64_t foreign = hs_dartino_tally_foreign(tally, ticks);
    if (foreign && !tally->interpreter)
        return fail_for_snapshot(reading, ticks, error);
    if (tally->interpreter && tally->unnamed == tally->interpreter) {
        hs_error_set(error, HS_BAD_INPUT, "no tick of %s is in a function that the app names",
                     path);
        return hs_hint(error, "see that the program info has tables for the memory model %s",
                       hs_dartino_model_name(ticks->model));
    }
    if (!tally->interpreter)
        hs_warn("%s has no tick in Dart code: the run may have been too short", path);
    if (foreign)
        hs_note("%s: left out %s of other snapshots", path, hs_format_noun(arena, foreign, "tick"));
    if (tally->unnamed)
        hs_note("%s: left out %s in no named function", path,
                hs_format_noun(arena, tally->unnamed, "tick"));
    return true;
}

static bool read_ticks(hs_reading *reading, hs_error *error)
{
    const hs_dartino_snapshots *apps = reading->build->state;
    hs_profile *profile = &reading->profile;
    if (apps->count == 0) {
        hs_error_set(error, HS_BAD_INPUT, "%s holds Dartino ticks, which have no names",
                     reading->file->path);
        return hs_hint(error, "give the snapshot's program info: --app X.info.json");
    }
    hs_dartino_ticks ticks;
    hs_dartino_tally tally = {.functions.arena = profile->arena};
    if (!hs_dartino_ticks_read(&ticks, profile->arena, reading->file, error))
        return false;
    for (size_t i = 0; i < apps->count; i++)
        if (!hs_dartino_tally_add(&tally, &ticks, &apps->items[i], error))
            return false;
    if (!account_for(reading, &ticks, &tally, error))
        return false;

    uint64_t cutoff = hs_counts_cutoff(tally.counts.items, tally.counts.count,
                                       hs_settings_hotness(reading->build->settings));
    for (size_t i = 0; i < tally.counts.count; i++)
        if (tally.counts.items[i] >= cutoff)
            hs_profile_add(profile, (hs_entry){tally.functions.texts.items[i], .kind = HS_METHOD,
                                               .flags = HS_HOT});
    hs_profile_seal(profile);
    if (tally.counts.count && profile->entries.count == 0)
        hs_warn("%s: none of its %s is hot; try a lower --min-samples", reading->file->path,
                hs_format_noun(profile->arena, tally.counts.count, "function"));
    return true;
}

static json_t *describe_snapshots(hs_arena *arena, const hs_dartino_ticks *ticks)
{
    json_t *by_hashtag = hs_json_own(arena, json_object()), *described = json_array(), *count;
    const char *hashtag;
    for (size_t i = 0; i < ticks->sites.count; i++) {
        hashtag = hs_dartino_spell_hashtag(arena, ticks->sites.items[i].hashtag);
        uint64_t before = (uint64_t)json_integer_value(json_object_get(by_hashtag, hashtag));
        hs_json_set_count(by_hashtag, hashtag, before + ticks->sites.items[i].ticks);
    }
    json_object_foreach (by_hashtag, hashtag, count)
        json_array_append_new(described, json_pack("{ss sO}", "hashtag", hashtag, "ticks", count));
    return described;
}

static bool describe_ticks(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_dartino_ticks ticks;
    if (!hs_dartino_ticks_read(&ticks, reading->profile.arena, reading->file, error))
        return false;
    json_object_set_new(facts, "model", json_string(hs_dartino_model_name(ticks.model)));
    hs_json_set_count(facts, "ticks", ticks.total);
    hs_json_set_count(facts, "runtime", ticks.runtime);
    hs_json_set_count(facts, "discarded", ticks.discarded);
    json_object_set_new(facts, "snapshots", describe_snapshots(reading->profile.arena, &ticks));
    return true;
}

const hs_reader hs_ticks_reader = {
    .name = "dartino-ticks",
    .title = "a Dartino tick file",
    .runtime = &hs_dartino_runtime,
    .is_tied_to_build = true,
    .has_counts = true,
    .recognition = HS_BY_HEADING,
    .recognise = hs_dartino_ticks_recognise,
    .read = read_ticks,
    .describe = describe_ticks,
    .needs_app = true,
};

static bool read_list(hs_reading *reading, hs_error *error)
{
    return hs_dartino_list_read(&reading->profile, reading->file, error);
}

const hs_reader hs_dartino_text_reader = {
    .name = "dartino-text",
    .title = "a list of Dartino functions",
    .runtime = &hs_dartino_runtime,
    .recognition = HS_BY_HEADING,
    .recognise = hs_dartino_list_recognise,
    .read = read_list,
};
