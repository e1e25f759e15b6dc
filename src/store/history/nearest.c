/* A commit is covered if it is an ancestor of a record that was found. Dates only choose which
 * commit to look at next, so wrong ones cost time and never change the answer. */
#include "store/history/nearest.h"

#include "store/history/graph.h"

enum { MARK_BITS = 64 };

typedef struct walk {
    hs_graph *graph;
    const hs_names *recorded;
} walk;

static bool is_recorded(const walk *at, const hs_commit *commit)
{
    return hs_names_find(at->recorded, hs_text_of(commit->id)) != HS_NONE;
}

static bool start_at(hs_commit **out, hs_graph *graph, const char *id, hs_error *error)
{
    hs_graph_start_walk(graph);
    *out = hs_graph_commit(graph, hs_text_of(id));
    if (!*out)
        return hs_fail(error, HS_BAD_INPUT, "\"%s\" is not the id of a commit", id);
    (*out)->visit.is_seen = true;
    return hs_graph_push(graph, *out, error);
}

static bool pass_down(const walk *at, const hs_commit *commit, hs_error *error)
{
    bool covers = commit->visit.is_covered || is_recorded(at, commit);
    return hs_graph_pass_down(at->graph, commit, covers, error);
}

/* Whether all queued commits are covered, and have all of `marks`. */
static bool is_settled(const hs_graph *graph, uint64_t marks)
{
    for (size_t i = 0; i < graph->queue.count; i++) {
        const hs_visit *queued = &graph->queue.items[i]->visit;
        if (!queued->is_covered || (marks & ~queued->marks))
            return false;
    }
    return true;
}

/* Finds every nearest record. If commit dates are skewed, it may also find some that turn out to be
 * covered. */
static bool find_candidates(hs_commits *out, const walk *at, hs_error *error)
{
    hs_graph *graph = at->graph;
    while (!is_settled(graph, 0)) {
        hs_commit *commit = hs_graph_pop(graph);
        bool has_record = is_recorded(at, commit);
        if (has_record && !commit->visit.is_covered)
            HS_PUSH(graph->arena, out, commit);
        /* The usual case: nothing else is left, so nothing needs covering. */
        if (has_record && out->count == 1 && graph->queue.count == 0)
            break;
        if (!pass_down(at, commit, error))
            return false;
    }
    return true;
}

/* Keeps walking until no more of the `count` candidates can become covered. Each candidate marks
 * its own ancestors, because a walk from those cannot reach it. */
static bool spread_cover(const walk *at, hs_commit *const *candidates, size_t count,
                         hs_error *error)
{
    hs_graph *graph = at->graph;
    for (size_t i = 0; i < graph->visited.count; i++)
        graph->visited.items[i]->visit.marks = 0;
    for (size_t i = 0; i < count; i++)
        candidates[i]->visit.marks = (uint64_t)1 << i;
    for (size_t i = 0; i < count; i++)
        if (!pass_down(at, candidates[i], error))
            return false;
    for (;;) {
        uint64_t in_doubt = 0;
        for (size_t i = 0; i < count; i++)
            in_doubt |= (uint64_t)!candidates[i]->visit.is_covered << i;
        if (is_settled(graph, in_doubt))
            return true;
        if (!pass_down(at, hs_graph_pop(graph), error))
            return false;
    }
}

/* Lists the uncovered records, first parents first. Returns whether a path reached the edge of a
 * shallow clone without finding a record. */
static bool collect(hs_strings *out, const walk *at, hs_commit *start)
{
    hs_arena *arena = at->graph->arena;
    hs_commits stack = {0};
    bool is_cut = false;
    HS_PUSH(arena, &stack, start);
    while (stack.count) {
        hs_commit *commit = stack.items[--stack.count];
        if (commit->visit.is_covered)
            continue;
        commit->visit.is_covered = true;
        is_cut = is_cut || commit->is_absent;
        if (is_recorded(at, commit) && !commit->is_absent)
            HS_PUSH(arena, out, commit->id);
        else
            for (size_t i = commit->parents.count; i > 0; i--)
                HS_PUSH(arena, &stack, commit->parents.items[i - 1]);
    }
    return is_cut;
}

bool hs_history_find_nearest(hs_strings *out, bool *is_cut, hs_repository *repository,
                             const char *commit, const hs_names *recorded, hs_error *error)
{
    walk at = {hs_graph_of(repository), recorded};
    hs_commit *start;
    hs_commits candidates = {0};
    *out = (hs_strings){0};
    *is_cut = false;
    if (recorded->texts.count == 0)
        return true;
    if (!start_at(&start, at.graph, commit, error) || !find_candidates(&candidates, &at, error))
        return false;
    for (size_t i = 0; candidates.count > 1 && i < candidates.count; i += MARK_BITS)
        if (!spread_cover(&at, candidates.items + i, HS_MIN(candidates.count - i, MARK_BITS),
                          error))
            return false;
    *is_cut = collect(out, &at, start);
    return true;
}

const char *hs_history_find_before_change(hs_repository *repository, const char *commit,
                                          const hs_names *recorded, bool is_rewrite)
{
    hs_graph *graph = hs_graph_of(repository);
    hs_commit *own, *parent;
    hs_strings nearest;
    hs_error ignored;
    bool is_cut,
        is_found =
            hs_graph_find(&own, graph, commit, &ignored) && own &&
            own->parents.count >= (is_rewrite ? 1U : 2U) &&
            hs_graph_find(&parent, graph, own->parents.items[0]->id, &ignored) && parent &&
            hs_history_find_nearest(&nearest, &is_cut, repository, parent->id, recorded, &ignored);
    return is_found && nearest.count ? nearest.items[0] : NULL;
}

bool hs_history_list(hs_strings *out, hs_repository *repository, const char *commit,
                     const hs_strings *recorded, hs_error *error)
{
    hs_graph *graph = hs_graph_of(repository);
    hs_names ids = {graph->arena};
    walk at = {graph, &ids};
    hs_commit *start;
    *out = (hs_strings){0};
    for (size_t i = 0; i < recorded->count; i++)
        if (hs_repository_is_id(recorded->items[i]))
            hs_names_add(&ids, hs_text_of(recorded->items[i]));
    if (ids.texts.count == 0)
        return true;
    if (!start_at(&start, graph, commit, error) || !hs_graph_read_ancestors(graph, error) ||
        !hs_graph_push(graph, start, error))
        return false;
    for (hs_commit *next; (next = hs_graph_pop(graph)) != NULL;) {
        if (is_recorded(&at, next))
            HS_PUSH(graph->arena, out, next->id);
        for (size_t i = 0; i < next->parents.count; i++)
            if (--next->parents.items[i]->visit.children == 0 &&
                !hs_graph_push(graph, next->parents.items[i], error))
                return false;
    }
    return true;
}
