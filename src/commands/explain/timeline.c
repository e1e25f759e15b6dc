#include "commands/explain/timeline.h"

#include "engine/base_record.h"
#include "engine/decision.h"
#include "engine/registry.h"
#include "store/history/nearest.h"
#include "store/revision.h"

static bool open_target(hs_target *out, hs_arena *arena, const hs_settings *given, hs_error *error)
{
    hs_stores stores = {arena};
    hs_settings *settings = HS_NEW(arena, hs_settings, 1);
    *settings = *given;
    if (!hs_target_open_store(out, &stores, settings, error))
        return false;
    if (!out->store)
        return hs_fail(error, HS_USAGE, "the target %s has no store, and so no history",
                       settings->target) ||
               hs_hint(error, "`hotset diff` compares two profiles without one");
    if (!out->repository && !settings->revision && !settings->base)
        settings->base = "latest";
    return settings->base || hs_target_open(out, &stores, settings, error);
}

static bool find_head(hs_timeline *timeline, hs_error *error)
{
    const char *name = timeline->target.settings->target;
    hs_record *head;
    if (!hs_base_find(&head, &timeline->target, error))
        return false;
    if (!head)
        return hs_fail(error, HS_BAD_INPUT, "the target %s has no record here", name) ||
               hs_hint(error, "`hotset update` makes one; a fresh clone gets them with "
                              "`hotset sync`");
    timeline->head = head;
    timeline->runtime = hs_runtime_named(head->runtime);
    return timeline->runtime ||
           hs_fail(error, HS_IO,
                   "the target %s is for the runtime `%s`, which this hotset does not know", name,
                   head->runtime);
}

/* Newest first: along the history if there is one, and else as they were written. */
static bool list_revisions(hs_strings *out, const hs_timeline *timeline, hs_error *error)
{
    const hs_target *target = &timeline->target;
    const char *name = target->settings->target;
    const char *start = target->settings->base ? timeline->head->revision : target->revision;
    hs_strings all;
    if (target->repository && hs_repository_is_id(start) &&
        hs_repository_resolve(&start, target->repository, start, &(hs_error){0}))
        return hs_store_list_revisions(&all, target->store, name, error) &&
               hs_history_list(out, target->repository, start, &all, error);
    if (!hs_store_list_latest(&all, target->store, name, SIZE_MAX, error))
        return false;
    *out = (hs_strings){0};
    for (size_t i = 0; i < all.count; i++)
        if (out->count || strcmp(all.items[i], timeline->head->revision) == 0)
            HS_PUSH(target->arena, out, all.items[i]);
    return true;
}

static hs_timeline_point make_point(const hs_timeline *timeline, const char *revision,
                                    const hs_record *record)
{
    hs_repository *repository = timeline->target.repository;
    const char *subject = repository ? hs_repository_subject(repository, revision) : "";
    return (hs_timeline_point){revision, subject[0] ? subject : NULL, record};
}

/* Also follows each record's `base`, which links records that git's history does not, as after a
 * squash. */
static bool read_points(hs_timeline *timeline, const hs_strings *revisions, hs_error *error)
{
    const hs_target *target = &timeline->target;
    hs_names known = hs_names_of(target->arena, revisions);
    for (size_t i = 0; i < revisions->count; i++) {
        for (const char *revision = revisions->items[i]; revision;) {
            hs_record *record;
            if (!hs_store_read(&record, target->store, target->settings->target, revision,
                               HS_RECORD_SUMMARY, error))
                return false;
            if (!record)
                break;
            HS_PUSH(target->arena, &timeline->points, make_point(timeline, revision, record));
            const char *base =
                record->runs.count
                    ? hs_decision_from_json(target->arena, record->runs.items[0].decision)->base
                    : NULL;
            size_t count = known.texts.count;
            revision = base && hs_names_add(&known, hs_text_of(base)) == count ? base : NULL;
        }
    }
    return true;
}

bool hs_timeline_open(hs_timeline *out, hs_arena *arena, const hs_settings *settings,
                      hs_error *error)
{
    hs_strings revisions;
    *out = (hs_timeline){.keys.arena = arena};
    if (!open_target(&out->target, arena, settings, error) || !find_head(out, error) ||
        !list_revisions(&revisions, out, error) || !read_points(out, &revisions, error))
        return false;
    hs_timeline_point *oldest_first = HS_NEW(arena, hs_timeline_point, out->points.count);
    for (size_t i = out->points.count; i-- > 0;)
        if (hs_names_add(&out->keys, hs_revision_for_origin(out->points.items[i].revision)) ==
            out->length)
            oldest_first[out->length++] = out->points.items[i];
    for (out->points.count = 0; out->points.count < out->length; out->points.count++)
        out->points.items[out->points.count] = oldest_first[out->points.count];
    return true;
}

uint32_t hs_timeline_find(hs_timeline *timeline, hs_text revision)
{
    hs_arena *arena = timeline->target.arena;
    uint32_t number = hs_names_add_copy(&timeline->keys, revision);
    if (number < timeline->points.count)
        return number;
    const char *name = hs_text_copy(arena, revision).data, *commit;
    bool is_commit =
        timeline->target.repository &&
        hs_repository_resolve(&commit, timeline->target.repository, name, &(hs_error){0}) &&
        hs_text_equal(hs_revision_for_origin(commit), revision);
    HS_PUSH(arena, &timeline->points, make_point(timeline, is_commit ? commit : name, NULL));
    return number;
}
