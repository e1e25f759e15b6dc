#include "store/other_runs.h"

#include "store/history/branch.h"
#include "store/history/changeset_text.h"

enum {
    CLOCK_SKEW_SECONDS = 24 * 60 * 60,
    SHORT_RANGE = 100, /* up to here dates rule no commit out, since they may be wrong */
    LONGEST_CHAIN = 1000,
};

typedef HS_LIST(hs_other_run *) candidate_list;

static int64_t earliest_rewrite(const hs_other_run *candidate)
{
    return HS_MIN(candidate->changeset.time, candidate->changeset.author_time) - CLOCK_SKEW_SECONDS;
}

static bool exclude_nearest(hs_placing *placing, const hs_strings *nearest, uint64_t bits,
                            uint64_t mark, hs_error *error)
{
    hs_graph *graph = placing->matcher.graph;
    for (size_t i = 0; i < HS_MIN(nearest->count, HS_RANGE_MARKS); i++)
        if (bits >> i & 1 &&
            !hs_range_exclude(&placing->range,
                              hs_graph_commit(graph, hs_text_of(nearest->items[i])), mark, error))
            return false;
    return true;
}

/* An ancestor of the candidate is no rewrite of it, even if a revert and a new try make the same
 * change. Where its commit is not here, what it started from stands in for that. */
static bool exclude_its_past(hs_placing *placing, const hs_other_run *candidate, uint64_t mark,
                             hs_error *error)
{
    hs_graph *graph = placing->matcher.graph;
    const hs_run_note *run = candidate->run;
    hs_commit *commit = NULL;
    for (size_t i = 0; !commit && run && i < LONGEST_CHAIN; i++) {
        if (!hs_graph_find(&commit, graph, run->revision, error))
            return false;
        hs_text bases = run->built_on;
        run = bases.size ? hs_lineage_find(placing->lineage, hs_text_cut(&bases, ',')) : NULL;
    }
    if (!hs_range_exclude(&placing->range, commit, mark, error))
        return false;
    if (commit && strcmp(commit->id, candidate->run->revision) == 0)
        return true;
    for (size_t i = 0; i < candidate->changeset.merged.count; i++)
        if (!hs_range_exclude(&placing->range,
                              hs_graph_commit(graph, candidate->changeset.merged.items[i]), mark,
                              error))
            return false;
    for (size_t i = 0; i < candidate->changeset.spans.count; i++)
        if (!hs_range_exclude(&placing->range,
                              hs_graph_commit(graph, candidate->changeset.spans.items[i].from),
                              mark, error))
            return false;
    return true;
}

static bool place_in_range(hs_other_run *candidate, hs_placing *placing, uint64_t mark,
                           hs_error *error)
{
    hs_graph *graph = placing->matcher.graph;
    hs_commit *own = hs_graph_commit(graph, hs_text_of(candidate->run->revision));
    candidate->is_cut = placing->range.cut & mark;
    if (own && own->visit.is_seen) {
        candidate->match = (hs_match){HS_MATCH_SURE, own};
        return true;
    }
    candidate->has_met_parent = false;
    for (size_t i = 0; i < candidate->changeset.merged.count; i++) {
        const hs_commit *parent = hs_graph_commit(graph, candidate->changeset.merged.items[i]);
        candidate->has_met_parent = candidate->has_met_parent || (parent && parent->visit.is_seen);
    }
    placing->commits.count = 0;
    for (size_t i = 0; i < placing->range.commits.count; i++) {
        hs_commit *commit = placing->range.commits.items[i];
        if (hs_range_has(commit, mark) &&
            (placing->commits.count < SHORT_RANGE || commit->time >= earliest_rewrite(candidate)))
            HS_PUSH(graph->arena, &placing->commits, commit);
    }
    return hs_rewrite_find(&candidate->match, &placing->matcher, candidate->run->revision,
                           &candidate->changeset, &placing->commits, error);
}

/* Most candidates are of branches that earlier runs have ruled out, so only the commits since the
 * nearest records can be their rewrites. One walk serves them all. Lists those that it leaves in
 * doubt, and all the other candidates. */
static bool list_doubtful(candidate_list *out, hs_arena *arena, hs_other_runs *candidates,
                          hs_placing *placing, hs_commit *head, const hs_strings *nearest,
                          hs_error *error)
{
    uint64_t all = nearest->count < HS_RANGE_MARKS ? ((uint64_t)1 << nearest->count) - 1 : 0;
    bool has_walked = false;
    for (size_t i = 0; i < candidates->count; i++) {
        hs_other_run *candidate = &candidates->items[i];
        bool is_ruled_out = all && candidate->ruled_out_by == all;
        candidate->changeset = hs_changeset_read(arena, candidate->run->line);
        if (is_ruled_out && !has_walked) {
            hs_range_start(&placing->range, placing->matcher.graph);
            has_walked = exclude_nearest(placing, nearest, all, 1, error) &&
                         hs_range_walk(&placing->range, head, INT64_MIN, error);
        }
        if (is_ruled_out && !(has_walked && place_in_range(candidate, placing, 1, error)))
            return false;
        if (!is_ruled_out || candidate->match.kind != HS_MATCH_NONE || candidate->has_met_parent)
            HS_PUSH(arena, out, candidate);
    }
    return true;
}

/* A history that has all the parents of a merge has all that it brought, as when a pull request's
 * trial merge was recorded. */
static bool place_by_parents(hs_other_run *candidate, hs_graph *graph, hs_commit *head,
                             hs_error *error)
{
    hs_commit *last = NULL;
    bool is_ancestor = true;
    for (size_t i = candidate->changeset.merged.count; is_ancestor && i-- > 0;) {
        hs_commit *parent = hs_graph_commit(graph, candidate->changeset.merged.items[i]);
        is_ancestor = false;
        if (parent && !hs_range_reaches(&is_ancestor, graph, head, parent, error))
            return false;
        last = last ? last : parent;
    }
    if (is_ancestor)
        candidate->match = (hs_match){HS_MATCH_SURE, last};
    return true;
}

static bool place_batch(hs_other_run *const *batch, size_t count, hs_placing *placing,
                        hs_commit *head, const hs_strings *nearest, hs_error *error)
{
    hs_graph *graph = placing->matcher.graph;
    int64_t since = INT64_MAX;
    hs_range_start(&placing->range, graph);
    for (size_t i = 0; i < count; i++) {
        uint64_t mark = (uint64_t)1 << i;
        since = HS_MIN(since, earliest_rewrite(batch[i]));
        if (!exclude_its_past(placing, batch[i], mark, error) ||
            !exclude_nearest(placing, nearest, batch[i]->ruled_out_by, mark, error))
            return false;
    }
    if (!hs_range_walk(&placing->range, head, since, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!place_in_range(batch[i], placing, (uint64_t)1 << i, error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (batch[i]->has_met_parent && batch[i]->match.kind != HS_MATCH_SURE &&
            !place_by_parents(batch[i], graph, head, error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (batch[i]->match.kind == HS_MATCH_LIKELY &&
            !hs_branch_confirm_match(&batch[i]->match, graph, batch[i]->run->revision,
                                     &batch[i]->changeset, error))
            return false;
    return true;
}

bool hs_other_runs_place(hs_other_runs *candidates, hs_arena *arena, hs_placing *placing,
                         hs_commit *head, const hs_strings *nearest, hs_error *error)
{
    candidate_list doubtful = {0};
    if (!list_doubtful(&doubtful, arena, candidates, placing, head, nearest, error))
        return false;
    for (size_t i = 0; i < doubtful.count; i += HS_RANGE_MARKS)
        if (!place_batch(doubtful.items + i, HS_MIN(doubtful.count - i, HS_RANGE_MARKS), placing,
                         head, nearest, error))
            return false;
    return true;
}
