#include "engine/base_record.h"

#include "store/finder.h"
#include "store/history/nearest.h"
#include "store/named_source.h"
#include "store/recordings.h"
#include "store/revision.h"
#include "store/source_entries.h"

enum { MOST_NAMED = 10 };

static bool wants_latest(const hs_settings *settings)
{
    return strcmp(settings->base, "latest") == 0;
}

/* A recorded commit may be gone from the repository, as after a squash: its id still names it. */
static bool find_named(const char **out, const hs_target *target, const hs_strings *recorded,
                       hs_error *error)
{
    const char *name = target->settings->base, *commit = name;
    hs_error ignored;
    if (wants_latest(target->settings)) {
        hs_strings latest;
        bool done =
            hs_store_list_latest(&latest, target->store, target->settings->target, 1, error);
        *out = done && latest.count ? latest.items[0] : NULL;
        return done;
    }
    if (target->repository && !hs_repository_resolve(&commit, target->repository, name, &ignored))
        commit = name;
    size_t matches = 0;
    for (size_t i = 0; i < recorded->count; i++) {
        const char *revision = recorded->items[i];
        if (strcmp(revision, commit) == 0) {
            *out = revision;
            return true;
        }
        if (hs_revision_is_short_for(commit, revision) && matches++ == 0)
            *out = revision;
    }
    return matches == 1 ||
           hs_fail(error, HS_BAD_INPUT, "the target %s has no record of %s",
                   target->settings->target, name) ||
           hs_hint(error, "`hotset log --all` lists the records, and `hotset sync` fetches more");
}

static void take_only(hs_base *base, hs_arena *arena, const char *revision)
{
    base->revision = revision;
    HS_PUSH(arena, &base->sources.records, (hs_source){{revision, revision}, true});
}

/* Naming an ancestor's record goes back to it for good. Naming any other is no reason to lose this
 * history's records, so a later run takes those in. */
static bool relate_named(hs_base *out, const hs_target *target, hs_finder *finder,
                         const char *commit, bool updates, hs_error *error)
{
    hs_sources *sources = &out->sources;
    hs_search search = {commit, updates ? out->revision : NULL};
    hs_relation relation;
    hs_error ignored; /* --base is the way round a history that cannot be read */
    if (!hs_sources_find(sources, target->arena, finder, search, &ignored) ||
        !hs_sources_relate(&relation, sources, finder, out->revision, &ignored))
        relation = HS_UNRELATED;
    bool is_latest = wants_latest(target->settings);
    bool passes_over = relation == HS_ANCESTOR && !is_latest;
    out->is_off_history = is_latest && relation == HS_UNRELATED;
    sources->is_cut = false;
    if (updates && relation == HS_ADOPTED)
        return true;
    for (size_t i = 0; passes_over && i < sources->records.count; i++) {
        const char *revision = sources->records.items[i].place.revision;
        if (strcmp(revision, out->revision) != 0 && strcmp(revision, commit) != 0)
            out->passed_over = revision;
    }
    return hs_sources_replace(sources, target->arena, finder, out->revision, passes_over, error);
}

/* The commit whose history matters; NULL for none. */
static const char *find_commit(const hs_target *target, bool updates)
{
    const char *commit = target->revision;
    if (!target->repository ||
        (target->settings->base && !updates && !wants_latest(target->settings)))
        return NULL;
    if (!commit && target->settings->base &&
        !hs_repository_resolve(&commit, target->repository, "HEAD", &(hs_error){0}))
        return NULL;
    return commit;
}

bool hs_base_choose(hs_base *out, const hs_target *target, bool updates, hs_error *error)
{
    const hs_settings *settings = target->settings;
    const char *commit = find_commit(target, updates), *named = NULL;
    hs_strings recorded;
    hs_finder *finder;
    *out = (hs_base){0};
    if (!target->store)
        return true;
    if (!hs_store_list_revisions(&recorded, target->store, settings->target, error) ||
        (settings->base && !find_named(&named, target, &recorded, error)))
        return false;
    out->recorded = recorded.count;
    if (!commit) {
        if (named || (target->revision && hs_strings_have(&recorded, target->revision)))
            take_only(out, target->arena, named ? named : target->revision);
        return true;
    }
    if (!hs_finder_open(&finder, target->store, target->repository, settings->target, &recorded,
                        error))
        return false;
    out->revision = named;
    if (named)
        return relate_named(out, target, finder, commit, updates, error);
    if (!hs_sources_find(&out->sources, target->arena, finder, (hs_search){commit}, error) ||
        !hs_sources_mark_replaced(&out->sources, finder, error))
        return false;
    if (out->sources.records.count)
        out->revision = out->sources.records.items[out->sources.first].place.revision;
    if (updates && out->revision && strcmp(out->revision, commit) != 0)
        out->before_change =
            hs_history_find_before_change(target->repository, commit, &finder->recorded,
                                          hs_base_list_adopted(target->arena, out).count);
    return true;
}

static const char *way_to_history(const hs_settings *settings)
{
    return !settings->store || strcmp(settings->store, "git") == 0
               ? "`hotset sync --no-push` or `git fetch --unshallow`"
               : "`git fetch --unshallow`";
}

static bool check_history(const hs_base *base, const hs_target *target, hs_error *error)
{
    const hs_settings *settings = target->settings;
    const hs_sources *sources = &base->sources;
    const char *recorded = hs_format_noun(target->arena, base->recorded, "record");
    if (sources->is_cut && !base->revision) {
        hs_error_set(error, HS_BAD_INPUT,
                     "the history of this shallow clone ends before any record is found");
        hs_error_set_detail(error, "the target has %s of other commits", recorded);
        return hs_hint(error, "run %s, or name a record with --base REV", way_to_history(settings));
    }
    if (sources->is_cut && sources->records.count < base->recorded)
        hs_note("a merged branch runs past the edge of this shallow clone, so any record on it is "
                "left out for now; %s brings it in",
                way_to_history(settings));
    else if (sources->lacks_files)
        hs_note("this clone lacks the old files that tell whether a record's commit was rewritten "
                "into its history; %s fetches them",
                way_to_history(settings));
    if (!base->recorded && sources->commit && !settings->base && !settings->require_base &&
        hs_repository_is_shallow(target->repository))
        hs_note("this shallow clone has no record of the target %s; if the project has some, run "
                "`hotset sync`",
                settings->target);
    if (base->recorded && !base->revision && target->revision)
        hs_note("the target %s has %s, but none of %s or an ancestor; `--base latest` starts from "
                "the last one written",
                settings->target, recorded, hs_revision_shorten(target->arena, target->revision));
    return true;
}

static void report_rewrites(const hs_base *base, const hs_target *target)
{
    hs_arena *arena = target->arena;
    const hs_sources *sources = &base->sources;
    if (base->passed_over)
        hs_note("--base passes over the record of %s, so later commits go on without what that "
                "has added since %s",
                hs_revision_shorten(arena, base->passed_over),
                hs_revision_shorten(arena, base->revision));
    const char *tag = sources->records.count > 1 && strcmp(base->revision, sources->commit) == 0
                          ? hs_repository_find_tag(target->repository, sources->commit)
                          : NULL;
    if (tag)
        hs_warn("the record of the tag %s was not built on that of %s, which is now a part of what "
                "that release exports; `hotset export --base %s` leaves it out",
                tag, hs_revision_shorten(arena, sources->records.items[1].place.revision), tag);
    if (base->is_off_history)
        hs_warn("the last record written, that of %s, is not known to be of the history of %s; "
                "without --base, the nearest one is taken",
                hs_revision_shorten(arena, base->revision),
                hs_revision_shorten(arena, sources->commit));
    for (size_t i = 0; i < sources->records.count; i++) {
        hs_placement place = sources->records.items[i].place;
        if (sources->records.items[i].is_among_more)
            hs_note("the record of %s is adopted, since all that its branch changed came with "
                    "other changes, by %s",
                    hs_revision_shorten(arena, place.revision),
                    hs_revision_shorten(arena, place.commit));
    }
    for (size_t i = 0; i < HS_MIN(sources->left_behind.count, MOST_NAMED); i++) {
        hs_placement place = sources->left_behind.items[i];
        const char *revision = hs_revision_shorten(arena, place.revision);
        hs_warn(
            "the record of %s at %s is left behind: %s looks like a rewrite of that commit, but "
            "no match is sure; `hotset update --base %s` takes it in",
            target->settings->target, revision, hs_revision_shorten(arena, place.commit), revision);
    }
    if (sources->left_behind.count > MOST_NAMED)
        hs_warn("%zu more are left behind, which decision.json lists",
                sources->left_behind.count - MOST_NAMED);
}

static bool read_sources(hs_records *out, const hs_base *base, const hs_target *target,
                         hs_error *error)
{
    return hs_sources_read(out, &base->sources, target->store, target->repository,
                           target->settings->target, error);
}

void hs_base_read_ahead(hs_base *base, const hs_target *target)
{
    if (!read_sources(&base->ahead, base, target, &(hs_error){0}))
        base->ahead.count = 0;
}

bool hs_base_read(hs_records *out, const hs_base *base, const hs_target *target, hs_error *error)
{
    const hs_settings *settings = target->settings;
    report_rewrites(base, target);
    *out = base->ahead;
    if (!check_history(base, target, error) ||
        (!out->count && !read_sources(out, base, target, error)))
        return false;
    if (out->count || !settings->require_base || settings->reference)
        return true;
    hs_error_set(error, HS_BAD_INPUT,
                 "the target %s has no record to start from, which --require-base demands",
                 settings->target);
    return hs_hint(error, "a fresh clone has no store: fetch it with `hotset sync`");
}

hs_placements hs_base_list_adopted(hs_arena *arena, const hs_base *base)
{
    hs_placements adopted = {0};
    for (size_t i = 0; i < base->sources.records.count; i++)
        if (!base->sources.records.items[i].is_nearest)
            HS_PUSH(arena, &adopted, base->sources.records.items[i].place);
    return adopted;
}

bool hs_base_find_with_sources(hs_record **out, hs_strings *revisions, const hs_target *target,
                               hs_error *error)
{
    hs_base base;
    hs_records records;
    if (!hs_base_choose(&base, target, false, error) ||
        !hs_base_read(&records, &base, target, error))
        return false;
    *out = records.count ? records.items[0] : NULL;
    for (size_t i = 0; i < records.count; i++) {
        HS_PUSH(target->arena, revisions, records.items[i]->revision);
        if (i > 0 && !hs_record_unite(*out, records.items[i], error))
            return false;
    }
    return true;
}

bool hs_base_find(hs_record **out, const hs_target *target, hs_error *error)
{
    return hs_base_find_with_sources(out, &(hs_strings){0}, target, error);
}
