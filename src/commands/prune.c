#include "commands/prune.h"

#include <time.h>

#include "engine/target.h"
#include "store/needs.h"
#include "store/revision.h"

enum { SECONDS_A_DAY = 24 * 60 * 60 };

/* One target in one store. */
typedef struct stored_target {
    hs_store *store;
    hs_strings recorded;
    hs_removal removal;
    size_t unknown; /* how many stay only because the repository lacks their revision */
} stored_target;

typedef struct job {
    hs_stores stores;
    const hs_pruning *pruning;
    HS_LIST(stored_target) targets;
    hs_roots *roots; /* NULL with no repository, or with --drop */
} job;

static bool list_targets(job *work, hs_store *store, hs_error *error)
{
    const hs_strings *wanted = &work->pruning->targets;
    hs_strings targets;
    if (!hs_store_list_targets(&targets, store, error))
        return false;
    /* A store that is not there stays so. */
    if (targets.count && !work->pruning->dry_run && !hs_store_lock(store, error))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        stored_target found = {
            store, .removal = {targets.items[i], .is_named = work->pruning->drops.count > 0}};
        if (wanted->count && !hs_strings_have(wanted, targets.items[i]))
            continue;
        if (!hs_store_list_revisions(&found.recorded, store, targets.items[i], error))
            return false;
        HS_PUSH(work->stores.arena, &work->targets, found);
    }
    return true;
}

static bool check_targets(const job *work, hs_error *error)
{
    hs_strings found = {0};
    for (size_t i = 0; i < work->targets.count; i++)
        HS_PUSH(work->stores.arena, &found, work->targets.items[i].removal.target);
    for (size_t i = 0; i < work->pruning->targets.count; i++)
        if (!hs_strings_have(&found, work->pruning->targets.items[i]))
            return hs_fail(error, HS_BAD_INPUT, "the store has no target `%s`",
                           work->pruning->targets.items[i]);
    return true;
}

/* Reads no record, so that it can remove a damaged one. */
static bool choose_named(job *work, const char *name, hs_error *error)
{
    const char *commit = name, *chosen = NULL;
    hs_error ignored;
    if (work->stores.repository)
        hs_repository_resolve(&commit, work->stores.repository, name, &ignored);
    for (stored_target *at = work->targets.items; at < work->targets.items + work->targets.count;
         at++) {
        const char *wanted = hs_strings_have(&at->recorded, name) ? name : commit;
        for (size_t i = 0; i < at->recorded.count; i++) {
            const char *revision = at->recorded.items[i];
            if (strcmp(revision, wanted) != 0 && !hs_revision_is_short_for(wanted, revision))
                continue;
            if (chosen && strcmp(chosen, revision) != 0)
                return hs_fail(error, HS_BAD_INPUT, "%s could be %s or %s", name, chosen, revision);
            chosen = revision;
            if (!hs_strings_have(&at->removal.revisions, revision))
                HS_PUSH(work->stores.arena, &at->removal.revisions, revision);
        }
    }
    return chosen || hs_fail(error, HS_BAD_INPUT, "there is no record of %s", name) ||
           hs_hint(error, "`hotset log --all` lists the records");
}

static bool choose_unneeded(const job *work, stored_target *at, hs_error *error)
{
    const hs_pruning *pruning = work->pruning;
    hs_arena *arena = work->stores.arena;
    hs_need *needs = HS_NEW(arena, hs_need, at->recorded.count);
    hs_strings latest;
    if ((work->roots && !(hs_needs_find_nearest(needs, work->roots, &at->recorded, error) &&
                          hs_needs_add_taken_in(needs, work->roots, at->store, at->removal.target,
                                                &at->recorded, error))) ||
        !hs_store_list_latest(&latest, at->store, at->removal.target, pruning->keep, error))
        return false;
    for (size_t i = 0; i < at->recorded.count; i++) {
        if (needs[i] == HS_NEED_SOME || hs_strings_have(&latest, at->recorded.items[i]))
            continue;
        if (needs[i] == HS_NEED_UNKNOWN && !pruning->takes_unknown)
            at->unknown++;
        else
            HS_PUSH(arena, &at->removal.revisions, at->recorded.items[i]);
    }
    return true;
}

static bool remove_chosen(const job *work, hs_store *store, hs_error *error)
{
    HS_LIST(hs_removal) removals = {0};
    for (size_t i = 0; i < work->targets.count; i++)
        if (work->targets.items[i].store == store)
            HS_PUSH(work->stores.arena, &removals, work->targets.items[i].removal);
    return hs_store_remove(store, removals.items, removals.count, error);
}

/* It asks the remote, so it comes before the stores are locked. */
static bool find_roots(job *work, hs_error *error)
{
    const hs_pruning *pruning = work->pruning;
    int64_t since = pruning->keep_days
                        ? (int64_t)time(NULL) - (int64_t)pruning->keep_days * SECONDS_A_DAY
                        : INT64_MAX;
    size_t count = 0;
    for (size_t i = 0; i < work->stores.all.count; i++) {
        hs_strings targets;
        if (!hs_store_list_targets(&targets, work->stores.all.items[i].store, error))
            return false;
        count += targets.count;
    }
    return !work->stores.repository || pruning->drops.count || count == 0 ||
           hs_roots_for_prune(&work->roots, work->stores.repository, since, error);
}

static bool prune_stores(job *work, hs_error *error)
{
    const hs_pruning *pruning = work->pruning;
    hs_stores_sort(&work->stores);
    if (!find_roots(work, error))
        return false;
    for (size_t i = 0; i < work->stores.all.count; i++)
        if (!list_targets(work, work->stores.all.items[i].store, error))
            return false;
    if (!check_targets(work, error))
        return false;
    for (size_t i = 0; i < pruning->drops.count; i++)
        if (!choose_named(work, pruning->drops.items[i], error))
            return false;
    for (size_t i = 0; pruning->drops.count == 0 && i < work->targets.count; i++)
        if (!choose_unneeded(work, &work->targets.items[i], error))
            return false;
    for (size_t i = 0; !pruning->dry_run && i < work->stores.all.count; i++)
        if (!remove_chosen(work, work->stores.all.items[i].store, error))
            return false;
    return true;
}

static json_t *describe(const stored_target *at)
{
    const hs_strings *revisions = &at->removal.revisions;
    return json_pack("{ss so so so}", "target", at->removal.target, "kept",
                     hs_json_count(at->recorded.count - revisions->count), "unknown",
                     hs_json_count(at->unknown), "removed", hs_json_strings(revisions));
}

bool hs_prune(json_t **out, hs_arena *arena, const hs_settings_list *configured,
              const hs_pruning *pruning, hs_error *error)
{
    job work = {{arena}, pruning};
    bool done = hs_stores_open(&work.stores, configured, error) && prune_stores(&work, error);
    hs_stores_unlock(&work.stores);
    json_t *targets = json_array();
    for (size_t i = 0; i < work.targets.count; i++)
        json_array_append_new(targets, describe(&work.targets.items[i]));
    *out = hs_json_own(arena, json_pack("{si sb so}", "schema", 1, "dry_run", pruning->dry_run,
                                        "targets", targets));
    return done;
}
