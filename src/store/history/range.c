#include "store/history/range.h"

#include "base/sort.h"

/* Up to here dates cannot end a walk, since they may be wrong. */
enum { SHORT_WALK = 1000 };

void hs_range_start(hs_range *range, hs_graph *graph)
{
    hs_graph_start_walk(graph);
    range->graph = graph;
    range->marks = range->cut = range->commits.count = 0;
}

bool hs_range_exclude(hs_range *range, hs_commit *commit, uint64_t mark, hs_error *error)
{
    range->marks |= mark;
    if (commit)
        commit->visit.marks |= mark;
    return !commit || hs_graph_push(range->graph, commit, error);
}

static bool is_in_some_range(const hs_range *range, const hs_commit *commit)
{
    return commit->visit.is_seen && (range->marks & ~commit->visit.marks);
}

/* A queued commit matters if it is in a range, or may yet mark a commit that seemed to be. */
static bool goes_on(const hs_range *range, int64_t oldest)
{
    const hs_commits *queue = &range->graph->queue;
    for (size_t i = 0; i < queue->count; i++)
        if (queue->items[i]->time >= oldest || is_in_some_range(range, queue->items[i]))
            return true;
    return false;
}

static int newest_first(const void *left, const void *right)
{
    const hs_commit *a = *(hs_commit *const *)left, *b = *(hs_commit *const *)right;
    return a->time != b->time ? HS_ORDER(b->time, a->time) : HS_ORDER(a->visit.turn, b->visit.turn);
}

bool hs_range_walk(hs_range *range, hs_commit *head, int64_t since, hs_error *error)
{
    hs_graph *graph = range->graph;
    int64_t oldest = INT64_MAX;
    head->visit.is_seen = true;
    if (!hs_graph_push(graph, head, error))
        return false;
    for (size_t steps = 0; goes_on(range, oldest); steps++) {
        hs_commit *commit = hs_graph_pop(graph);
        if (steps >= SHORT_WALK && commit->time < since)
            break;
        if (is_in_some_range(range, commit))
            oldest = HS_MIN(oldest, commit->time);
        if (!hs_graph_pass_down(graph, commit, false, error))
            return false;
    }
    for (size_t i = 0; i < graph->visited.count; i++) {
        hs_commit *commit = graph->visited.items[i];
        if (is_in_some_range(range, commit) && commit->is_absent)
            range->cut |= range->marks & ~commit->visit.marks;
        else if (is_in_some_range(range, commit))
            HS_PUSH(graph->arena, &range->commits, commit);
    }
    HS_SORT(&range->commits, newest_first);
    return true;
}

bool hs_range_between(hs_range *out, hs_graph *graph, hs_commit *other, hs_commit *head,
                      hs_error *error)
{
    *out = (hs_range){0};
    hs_range_start(out, graph);
    return hs_range_exclude(out, other, 1, error) && hs_range_walk(out, head, INT64_MIN, error);
}

bool hs_range_reaches(bool *out, hs_graph *graph, hs_commit *head, hs_commit *commit,
                      hs_error *error)
{
    hs_range range;
    bool done = hs_range_between(&range, graph, commit, head, error);
    *out = done && commit->visit.is_seen;
    return done;
}

hs_commit *hs_range_find_fork(const hs_commit *head, uint64_t marks, size_t most)
{
    for (; most > 0 && head->parents.count && hs_range_has(head, marks); most--) {
        for (size_t i = head->parents.count; i-- > 0;)
            if (head->parents.items[i]->visit.marks & marks)
                return head->parents.items[i];
        head = head->parents.items[0];
    }
    return NULL;
}

static bool has_covered_parent(const hs_commit *commit)
{
    for (size_t i = 0; i < commit->parents.count; i++)
        if (commit->parents.items[i]->visit.is_covered)
            return true;
    return false;
}

bool hs_range_list_descendants(hs_commits *out, hs_graph *graph, hs_commit *ancestor,
                               hs_commit *head, hs_error *error)
{
    hs_range range;
    *out = (hs_commits){0};
    if (!hs_range_between(&range, graph, ancestor, head, error))
        return false;
    ancestor->visit.is_covered = true;
    /* One pass finds all, unless dates put a commit before its parent. */
    for (size_t found = SIZE_MAX; found != out->count;) {
        found = out->count;
        for (size_t i = range.commits.count; i-- > 0;) {
            hs_commit *commit = range.commits.items[i];
            if (commit->visit.is_covered || !has_covered_parent(commit))
                continue;
            commit->visit.is_covered = true;
            HS_PUSH(graph->arena, out, commit);
        }
    }
    return true;
}
