/* Dartino as a runtime: program info is the app, and ticks and lists are its profiles. */
#include "dartino/heap.h"
#include "dartino/list.h"
#include "dartino/name.h"
#include "dartino/tally.h"
#include "engine/table.h"

/* A build's state. One VM can run several snapshots. By rising hashtag. */
typedef HS_LIST(hs_dartino_info) snapshots;

static int hashtag_order(const void *left, const void *right)
{
    const hs_dartino_info *a = left, *b = right;
    return HS_ORDER((uint32_t)a->hashtag, (uint32_t)b->hashtag);
}

static bool open_build(hs_build *build, hs_error *error)
{
    snapshots *apps = build->state = HS_NEW(build->arena, snapshots, 1);
    if (build->mapping.path)
        return hs_fail(error, HS_USAGE, "--mapping is for Android apps, and this is Dartino");
    for (size_t i = 0; i < build->apps.count; i++) {
        hs_dartino_info info;
        if (!hs_dartino_info_read(&info, build->arena, &build->apps.items[i], error))
            return false;
        HS_PUSH(build->arena, apps, info);
    }
    HS_SORT(apps, hashtag_order);
    for (size_t i = 1; i < apps->count; i++) {
        const hs_dartino_info *info = &apps->items[i];
        if (info->hashtag && hashtag_order(info - 1, info) == 0) {
            hs_error_set(error, HS_BAD_INPUT,
                         "%s and %s have one hashtag, so their ticks cannot be told apart",
                         info[-1].path, info->path);
            return hs_hint(error, "give only one of them, or export one again");
        }
    }
    return true;
}

static void bind_heap(hs_profile *profile, hs_buffer *scratch, const hs_dartino_heap *heap)
{
    for (size_t i = 0; i < heap->count; i++) {
        if (heap->items[i].function.size == 0)
            continue;
        hs_text name = hs_dartino_function_name(scratch, &heap->items[i]);
        const hs_entry *entry = hs_profile_find(profile, HS_METHOD, name);
        if (entry)
            profile->entries.items[entry - profile->entries.items].presence = HS_BOUND;
    }
}

/* A list knows no memory model, so a function counts if any of them has it. */
static void bind_profile(hs_profile *profile, hs_build *build)
{
    const snapshots *apps = build->state;
    hs_buffer scratch = {.arena = hs_arena_new()};
    for (size_t i = 0; i < profile->entries.count; i++)
        profile->entries.items[i].presence = HS_ABSENT;
    for (size_t i = 0; i < apps->count; i++) {
        for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
            hs_dartino_heap heap = hs_dartino_heap_of(scratch.arena, &apps->items[i], model);
            bind_heap(profile, &scratch, &heap);
        }
    }
    hs_arena_free(scratch.arena);
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    scratch->size = 0;
    hs_dartino_name name = hs_dartino_name_split(entry->name);
    return (hs_name_parts){{[HS_PART_ASSEMBLY] = name.library,
                            [HS_PART_TYPE] = name.owner,
                            [HS_PART_METHOD] = name.member},
                           .group = name.library};
}

static const char *spell_hashtag(hs_arena *arena, uint32_t hashtag)
{
    return hs_format(arena, "0x%x", (unsigned)hashtag);
}

static json_t *describe_app(hs_build *build)
{
    const snapshots *apps = build->state;
    json_t *described = json_array();
    for (size_t i = 0; i < apps->count; i++) {
        uint32_t hashtag = (uint32_t)apps->items[i].hashtag;
        json_array_append_new(
            described,
            json_pack("{ss?}", "hashtag", hashtag ? spell_hashtag(build->arena, hashtag) : NULL));
    }
    return described;
}

static bool write_list(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                       hs_build *build, hs_error *error)
{
    (void)writer;
    (void)error;
    hs_buffer text = {.arena = build->arena};
    hs_dartino_list_write(&text, profile);
    *out = hs_buffer_view(&text);
    return true;
}

static const hs_writer writers[] = {{"text", &hs_dartino_runtime, .write = write_list}, {0}};

const hs_runtime hs_dartino_runtime = {
    .name = "dartino",
    .title = "Dartino",
    .writers = writers,
    .recognise_app = hs_dartino_info_recognise,
    .open = open_build,
    .bind = bind_profile,
    .split_name = split_name,
    .describe_app = describe_app,
};

static bool fail_for_snapshot(hs_reading *reading, const hs_dartino_ticks *ticks, hs_error *error)
{
    const snapshots *apps = reading->build->state;
    hs_arena *arena = reading->profile.arena;
    reading->is_of_another_build = true;
    hs_error_set(error, HS_BAD_INPUT, "%s was recorded on another snapshot", reading->file->path);
    hs_error_set_detail(error, "the hashtag is %s there, %s in %s",
                        spell_hashtag(arena, ticks->sites.items[0].hashtag),
                        spell_hashtag(arena, (uint32_t)apps->items[0].hashtag),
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
    const snapshots *apps = reading->build->state;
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

    uint64_t cutoff =
        hs_counts_cutoff(tally.counts.items, tally.counts.count, reading->build->settings->samples);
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
        hashtag = spell_hashtag(arena, ticks->sites.items[i].hashtag);
        uint64_t before = (uint64_t)json_integer_value(json_object_get(by_hashtag, hashtag));
        json_object_set_new(by_hashtag, hashtag,
                            hs_json_count(before + ticks->sites.items[i].ticks));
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
    json_object_set_new(facts, "ticks", hs_json_count(ticks.total));
    json_object_set_new(facts, "runtime", hs_json_count(ticks.runtime));
    json_object_set_new(facts, "discarded", hs_json_count(ticks.discarded));
    json_object_set_new(facts, "snapshots", describe_snapshots(reading->profile.arena, &ticks));
    return true;
}

const hs_reader hs_ticks_reader = {
    .name = "dartino-ticks",
    .title = "a Dartino tick file",
    .runtime = &hs_dartino_runtime,
    .is_tied_to_build = true,
    .has_counts = true,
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
    .recognise = hs_dartino_list_recognise,
    .read = read_list,
};
