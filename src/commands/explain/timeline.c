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
    if (!hs_base_find_with_sources(&head, &timeline->sources, &timeline->target, error))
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
static bool list_revisions(hs_strings *out, bool *are_commits, const hs_timeline *timeline,
                           hs_error *error)
{
    const hs_target *target = &timeline->target;
    const char *name = target->settings->target;
    const char *start = target->settings->base ? timeline->head->revision : target->revision;
    hs_strings all;
    *are_commits = target->repository && hs_repository_is_id(start) &&
                   hs_repository_resolve(&start, target->repository, start, &(hs_error){0});
    if (*are_commits)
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

/* Only a point before `end` is added. Returns whether the revision has one. */
static bool add_point(hs_points *points, const hs_timeline *timeline, const char *revision,
                      uint32_t end)
{
    uint32_t point = hs_names_find(&timeline->keys, hs_revision_for_origin(revision));
    bool is_new = point < end;
    for (size_t i = 0; i < points->count; i++)
        is_new = is_new && points->items[i] != point;
    if (is_new)
        HS_PUSH(timeline->target.arena, points, point);
    return point != HS_NONE;
}

/* A decision names only one of the nearest records, so the others of a merge come from `nearest`.
 * Those also stand in for a base that was pruned, but not for one that --base chose instead. */
static void link_point(hs_timeline *timeline, uint32_t number, const hs_strings *nearest)
{
    hs_timeline_point *point = &timeline->points.items[number];
    bool takes_nearest = point->record->runs.count == 0;
    for (size_t run = 0; run < point->record->runs.count; run++) {
        const hs_decision *decision =
            hs_decision_from_json(timeline->target.arena, point->record->runs.items[run].decision);
        if (decision->base && !add_point(&point->parents, timeline, decision->base, number))
            point->missing = decision->base;
        takes_nearest |= decision->base && hs_strings_have(nearest, decision->base);
        for (size_t i = 0; i < decision->adopted.count; i++)
            add_point(&point->parents, timeline, decision->adopted.items[i].revision, number);
    }
    for (size_t i = 0; (takes_nearest || point->missing) && i < nearest->count; i++)
        add_point(&point->parents, timeline, nearest->items[i], number);
    for (size_t i = 0; !point->missing && i < point->parents.count; i++)
        point->missing = timeline->points.items[point->parents.items[i]].missing;
}

/* With no history, the record that was written before stands for the nearest. */
static bool link_points(hs_timeline *timeline, const hs_strings *commits, hs_error *error)
{
    hs_arena *arena = timeline->target.arena;
    hs_names known = hs_names_of(arena, commits), earlier = {arena};
    for (uint32_t number = 0; number < timeline->length; number++) {
        const char *revision = timeline->points.items[number].revision;
        hs_strings nearest = {0};
        if (hs_names_find(&known, hs_text_of(revision)) != HS_NONE) {
            if (!hs_history_find_nearest(&nearest, &(bool){0}, timeline->target.repository,
                                         revision, &earlier, error))
                return false;
            hs_names_add(&earlier, hs_text_of(revision));
        } else if (number && !commits->count) {
            HS_PUSH(arena, &nearest, timeline->points.items[number - 1].revision);
        }
        link_point(timeline, number, &nearest);
    }
    for (size_t i = 0; i < timeline->sources.count; i++)
        add_point(&timeline->heads, timeline, timeline->sources.items[i], HS_NONE);
    return true;
}

bool hs_timeline_open(hs_timeline *out, hs_arena *arena, const hs_settings *settings,
                      hs_error *error)
{
    hs_strings revisions;
    bool are_commits;
    *out = (hs_timeline){.keys.arena = arena};
    if (!open_target(&out->target, arena, settings, error) || !find_head(out, error) ||
        !list_revisions(&revisions, &are_commits, out, error) ||
        !read_points(out, &revisions, error))
        return false;
    hs_timeline_point *oldest_first = HS_NEW(arena, hs_timeline_point, out->points.count);
    for (size_t i = out->points.count; i-- > 0;)
        if (hs_names_add(&out->keys, hs_revision_for_origin(out->points.items[i].revision)) ==
            out->length)
            oldest_first[out->length++] = out->points.items[i];
    for (out->points.count = 0; out->points.count < out->length; out->points.count++)
        out->points.items[out->points.count] = oldest_first[out->points.count];
    return link_points(out, are_commits ? &revisions : &(hs_strings){0}, error);
}

bool hs_timeline_read(hs_record **out, hs_arena *arena, const hs_timeline *timeline, uint32_t point,
                      hs_record_depth depth, hs_error *error)
{
    return hs_store_read_into(out, arena, timeline->target.store, timeline->target.settings->target,
                              timeline->points.items[point].revision, depth, error);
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
