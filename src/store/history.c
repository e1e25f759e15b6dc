/* A commit is covered if it is an ancestor of a record that was found. Dates only choose which
 * commit to look at next, so wrong ones cost time and never change the answer. */
#include "store/history.h"

#include "store/graph.h"

enum { MARK_BITS = 64 };

static bool start_at(hs_commit **out, hs_graph *graph, const char *name, hs_error *error)
{
    git_oid id;
    if (!hs_git_parse_id(&id, name))
        return hs_fail(error, HS_BAD_INPUT, "\"%s\" is not the id of a commit", name);
    *out = hs_graph_commit(graph, &id);
    (*out)->is_seen = true;
    return hs_graph_push(graph, *out, error);
}

/* Passes the commit's covered state and marks to its parents, and queues each parent that this
 * changes. */
static bool pass_down(hs_graph *graph, const hs_commit *commit, hs_error *error)
{
    bool covers = commit->is_covered || commit->record;
    for (size_t i = 0; i < commit->parent_count; i++) {
        hs_commit *parent = commit->parents[i];
        bool is_changed =
            !parent->is_seen || (covers && !parent->is_covered) || (commit->marks & ~parent->marks);
        parent->is_seen = true;
        parent->is_covered = parent->is_covered || covers;
        parent->marks |= commit->marks;
        if (is_changed && !hs_graph_push(graph, parent, error))
            return false;
    }
    return true;
}

/* Whether all queued commits are covered, and have all of `marks`. */
static bool is_settled(const hs_graph *graph, uint64_t marks)
{
    for (size_t i = 0; i < graph->queue.count; i++)
        if (!graph->queue.items[i]->is_covered || (marks & ~graph->queue.items[i]->marks))
            return false;
    return true;
}

/* Finds every nearest record. If commit dates are skewed, it may also find some that turn out to be
 * covered. */
static bool find_candidates(hs_commits *out, hs_graph *graph, hs_error *error)
{
    while (!is_settled(graph, 0)) {
        hs_commit *commit = hs_graph_pop(graph);
        if (commit->record && !commit->is_covered)
            HS_PUSH(graph->arena, out, commit);
        /* The usual case: nothing else is left, so nothing needs covering. */
        if (commit->record && out->count == 1 && graph->queue.count == 0)
            break;
        if (!pass_down(graph, commit, error))
            return false;
    }
    return true;
}

/* Keeps walking until no more of the `count` candidates can become covered. Each candidate marks
 * its own ancestors, because a walk from those cannot reach it. */
static bool spread_cover(hs_graph *graph, hs_commit *const *candidates, size_t count,
                         hs_error *error)
{
    for (size_t i = 0; i < graph->commits.count; i++)
        graph->commits.items[i]->marks = 0;
    for (size_t i = 0; i < count; i++)
        candidates[i]->marks = (uint64_t)1 << i;
    for (size_t i = 0; i < count; i++)
        if (!pass_down(graph, candidates[i], error))
            return false;
    for (;;) {
        uint64_t in_doubt = 0;
        for (size_t i = 0; i < count; i++)
            in_doubt |= (uint64_t)!candidates[i]->is_covered << i;
        if (is_settled(graph, in_doubt))
            return true;
        if (!pass_down(graph, hs_graph_pop(graph), error))
            return false;
    }
}

/* Lists the uncovered records, first parents first. Returns whether a path reached the edge of a
 * shallow clone without finding a record. */
static bool collect(hs_strings *out, hs_graph *graph, hs_commit *start)
{
    hs_commits stack = {0};
    bool is_cut = false;
    HS_PUSH(graph->arena, &stack, start);
    while (stack.count) {
        hs_commit *commit = stack.items[--stack.count];
        if (commit->is_covered)
            continue;
        commit->is_covered = true;
        is_cut = is_cut || commit->is_absent;
        if (commit->record && !commit->is_absent)
            HS_PUSH(graph->repository->arena, out, commit->record);
        else
            for (size_t i = commit->parent_count; i > 0; i--)
                HS_PUSH(graph->arena, &stack, commit->parents[i - 1]);
    }
    return is_cut;
}

static bool find_nearest(hs_strings *out, bool *is_cut, hs_graph *graph, const char *commit,
                         hs_error *error)
{
    hs_commit *start;
    hs_commits candidates = {0};
    if (!start_at(&start, graph, commit, error) || !find_candidates(&candidates, graph, error))
        return false;
    for (size_t i = 0; candidates.count > 1 && i < candidates.count; i += MARK_BITS)
        if (!spread_cover(graph, candidates.items + i, HS_MIN(candidates.count - i, MARK_BITS),
                          error))
            return false;
    *is_cut = collect(out, graph, start);
    return true;
}

bool hs_history_find_nearest(hs_strings *out, hs_repository *repository, const char *commit,
                             const hs_strings *recorded, hs_error *error)
{
    hs_graph graph = hs_graph_new(repository, recorded);
    bool is_cut = false;
    *out = (hs_strings){0};
    bool done = recorded->count == 0 || find_nearest(out, &is_cut, &graph, commit, error);
    hs_arena_free(graph.arena);
    if (!done || !is_cut || out->count == recorded->count)
        return done;
    if (out->count) {
        hs_note("a merged branch runs past the edge of this shallow clone, so any record on it is "
                "left out; `git fetch --unshallow` brings it in");
        return true;
    }
    hs_error_set(error, HS_BAD_INPUT,
                 "the history of this shallow clone ends before any record is found");
    hs_error_set_detail(error, "the target has %s of other commits",
                        hs_format_noun(repository->arena, recorded->count, "record"));
    return hs_hint(error, "run `git fetch --unshallow` or `git fetch --deepen N`, or name a record "
                          "with --base REV or --base latest");
}

static bool list(hs_strings *out, hs_graph *graph, const char *name, hs_error *error)
{
    hs_commit *start;
    if (!start_at(&start, graph, name, error) || !hs_graph_read_ancestors(graph, error) ||
        !hs_graph_push(graph, start, error))
        return false;
    for (hs_commit *commit; (commit = hs_graph_pop(graph)) != NULL;) {
        if (commit->record)
            HS_PUSH(graph->repository->arena, out, commit->record);
        for (size_t i = 0; i < commit->parent_count; i++)
            if (--commit->parents[i]->children == 0 &&
                !hs_graph_push(graph, commit->parents[i], error))
                return false;
    }
    return true;
}

bool hs_history_list(hs_strings *out, hs_repository *repository, const char *commit,
                     const hs_strings *recorded, hs_error *error)
{
    hs_graph graph = hs_graph_new(repository, recorded);
    *out = (hs_strings){0};
    bool done = graph.commits.count == 0 || list(out, &graph, commit, error);
    hs_arena_free(graph.arena);
    return done;
}
