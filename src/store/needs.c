#include "store/needs.h"

#include "base/lock.h"
#include "base/path.h"
#include "store/finder.h"
#include "store/history/fetch.h"
#include "store/history/graph.h"
#include "store/sources.h"

struct hs_roots {
    hs_repository *repository;
    int64_t since;
    hs_lock sync_lock; /* held by a prune while it uses what it has fetched */
    hs_names commits;
    hs_names names; /* of the refs, as a revision that is only a name may have them */
};

static hs_roots *new_roots(hs_repository *repository, int64_t since)
{
    hs_roots *roots = HS_NEW(repository->arena, hs_roots, 1);
    *roots = (hs_roots){repository, since, {0}, {repository->arena}, {repository->arena}};
    return roots;
}

/* A remote's tag may name no commit, and its commits may have failed to arrive. */
static bool add_refs(hs_roots *roots, const hs_git_refs *refs, hs_error *error)
{
    for (size_t i = 0; i < refs->count; i++) {
        hs_text name = hs_text_of(refs->items[i].name);
        hs_commit *commit;
        if (hs_text_starts(name, HS_TEXT("refs/hotset/")))
            continue;
        if (!hs_graph_find(&commit, hs_graph_of(roots->repository), refs->items[i].commit, error))
            return false;
        if (commit)
            hs_names_add(&roots->commits, hs_text_of(commit->id));
        if (hs_text_skip(&name, HS_TEXT("refs/heads/")) ||
            hs_text_skip(&name, HS_TEXT("refs/tags/")))
            hs_names_add(&roots->names, name);
    }
    return true;
}

static void tidy(void *resource)
{
    hs_roots *roots = resource;
    hs_fetch_tidy(roots->repository);
    hs_lock_release(&roots->sync_lock);
}

static bool add_remote(hs_roots *roots, const char *remote, hs_error *error)
{
    hs_git_refs refs = {0};
    hs_error cause;
    if (remote && !hs_fetch_tips(&refs, roots->repository, remote, &cause))
        hs_warn("%s (%s), so a record that only its tags and branches need may go", cause.message,
                cause.detail);
    return add_refs(roots, &refs, error);
}

static bool list_refs(hs_git_refs *out, const hs_roots *roots, const char *folder, hs_error *error)
{
    *out = (hs_git_refs){0};
    return hs_git_list_refs(out, roots->repository, &(hs_strings){&folder, 1}, error);
}

static bool start_walk(hs_graph *graph, const hs_roots *roots, hs_error *error)
{
    hs_graph_start_walk(graph);
    for (size_t i = 0; i < roots->commits.texts.count; i++) {
        hs_commit *root = hs_graph_commit(graph, roots->commits.texts.items[i]);
        root->visit.is_seen = true;
        if (!hs_graph_push(graph, root, error))
            return false;
    }
    return true;
}

bool hs_roots_for_prune(hs_roots **out, hs_repository *repository, int64_t since, hs_error *error)
{
    hs_roots *roots = *out = new_roots(repository, since);
    hs_git_refs refs;
    if (repository->is_shallow) {
        hs_error_set(error, HS_BAD_INPUT, "a shallow clone cannot tell which records are needed");
        return hs_hint(error, "run `git fetch --unshallow --tags` first");
    }
    const char *remote = hs_fetch_usual_remote(repository);
    const char *lock = hs_path_join(repository->arena, repository->common, HS_FETCH_LOCK);
    /* Who may not lock may not fetch either, and is then warned. */
    if (remote && hs_lock_for_writing(&roots->sync_lock, lock, &(hs_error){0}))
        hs_arena_defer(repository->arena, tidy, roots);
    if (!list_refs(&refs, roots, "refs/", error) ||
        !hs_git_list_detached_heads(&refs, repository, error) || !add_refs(roots, &refs, error) ||
        !add_remote(roots, remote, error))
        return false;
    hs_graph *graph = hs_graph_of(repository);
    if (!start_walk(graph, roots, error) || !hs_graph_read_ancestors(graph, error))
        return false;
    for (size_t i = 0; i < graph->visited.count; i++)
        if (graph->visited.items[i]->time > since)
            hs_names_add(&roots->commits, hs_text_of(graph->visited.items[i]->id));
    return true;
}

bool hs_roots_for_sync(hs_roots **out, hs_repository *repository, const char *remote,
                       hs_error *error)
{
    hs_roots *roots = *out = new_roots(repository, INT64_MAX);
    hs_git_refs tags, branches;
    if (!add_remote(roots, remote, error) || !list_refs(&tags, roots, "refs/tags/", error) ||
        !list_refs(&branches, roots, "refs/heads/", error))
        return false;
    hs_graph *graph = hs_graph_of(repository);
    if (!start_walk(graph, roots, error) || !hs_graph_read_ancestors(graph, error))
        return false;
    /* A branch that the remote has gone past is only out of date. */
    size_t unpushed = 0;
    for (size_t i = 0; i < branches.count; i++)
        if (!hs_graph_commit(graph, hs_text_of(branches.items[i].commit))->visit.is_seen)
            branches.items[unpushed++] = branches.items[i];
    branches.count = unpushed;
    return add_refs(roots, &tags, error) && add_refs(roots, &branches, error);
}

/* Marks as seen the commits that a root reaches without passing a record. That includes its nearest
 * records, and a few more. */
static bool walk_to_records(hs_graph *graph, const hs_roots *roots, const hs_names *recorded,
                            hs_error *error)
{
    if (!start_walk(graph, roots, error))
        return false;
    for (hs_commit *commit; (commit = hs_graph_pop(graph)) != NULL;) {
        bool has_record = hs_names_find(recorded, hs_text_of(commit->id)) != HS_NONE;
        if (!has_record && !hs_graph_pass_down(graph, commit, false, error))
            return false;
    }
    return true;
}

bool hs_needs_find_nearest(hs_need *out, const hs_roots *roots, const hs_strings *recorded,
                           hs_error *error)
{
    hs_graph *graph = hs_graph_of(roots->repository);
    hs_names index = hs_names_of(graph->arena, recorded);
    if (!walk_to_records(graph, roots, &index, error))
        return false;
    for (size_t i = 0; i < recorded->count; i++) {
        hs_commit *commit;
        if (!hs_graph_find(&commit, graph, recorded->items[i], error))
            return false;
        /* A recorded commit that no ref reaches, as after a rebase, is needed while it is recent.
         */
        if (commit)
            out[i] =
                commit->visit.is_seen || commit->time > roots->since ? HS_NEED_SOME : HS_NEED_NONE;
        else if (hs_names_find(&roots->names, hs_text_of(recorded->items[i])) != HS_NONE)
            out[i] = HS_NEED_SOME;
        else
            out[i] = HS_NEED_UNKNOWN;
    }
    return true;
}

typedef struct marking {
    hs_need *needs;
    hs_names recorded, unneeded;
    hs_finder *finder;
} marking;

static void mark(const marking *job, const char *revision)
{
    job->needs[hs_names_find(&job->recorded, hs_text_of(revision))] = HS_NEED_SOME;
}

static bool mark_sources(const marking *job, const char *commit, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_sources sources;
    bool done = hs_sources_find(&sources, scratch, job->finder,
                                (hs_search){commit, .among = &job->unneeded}, error);
    for (size_t i = 0; done && i < sources.records.count; i++)
        mark(job, sources.records.items[i].place.revision);
    for (size_t i = 0; done && i < sources.left_behind.count; i++)
        mark(job, sources.left_behind.items[i].revision);
    for (size_t i = 0; done && i < sources.undecided.count; i++)
        mark(job, sources.undecided.items[i]);
    hs_arena_free(scratch);
    return done;
}

bool hs_needs_add_taken_in(hs_need *needs, const hs_roots *roots, hs_store *store,
                           const char *target, const hs_strings *recorded, hs_error *error)
{
    hs_arena *arena = roots->repository->arena;
    marking job = {.recorded = hs_names_of(arena, recorded), .unneeded = {arena}};
    hs_strings others = {0};
    job.needs = needs;
    for (size_t i = 0; i < recorded->count; i++) {
        hs_text revision = hs_text_of(recorded->items[i]);
        if (needs[i] != HS_NEED_SOME)
            hs_names_add(&job.unneeded, revision);
        else if (hs_names_find(&roots->commits, revision) == HS_NONE)
            HS_PUSH(arena, &others, recorded->items[i]);
    }
    if (job.unneeded.texts.count == 0)
        return true;
    bool done = hs_finder_open(&job.finder, store, roots->repository, target, recorded, error);
    for (size_t i = 0; done && i < roots->commits.texts.count; i++)
        done = mark_sources(&job, roots->commits.texts.items[i].data, error);
    /* Whoever adopts a kept record takes what that takes in. Its commits may be partly gone. */
    for (size_t i = 0; done && i < others.count; i++)
        mark_sources(&job, others.items[i], &(hs_error){0});
    return done;
}
