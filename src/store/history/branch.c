#include "store/history/branch.h"

#include "store/history/range.h"

enum { LONGEST_BRANCH = 1000 };

static bool try_tip(hs_match *match, hs_graph *graph, hs_commit *recorded, hs_commit *tip,
                    hs_error *error)
{
    hs_range range;
    if (!hs_range_between(&range, graph, match->commit, tip, error))
        return false;
    hs_commit *fork = hs_range_find_fork(tip, 1, LONGEST_BRANCH);
    if (!fork || !hs_range_has(recorded, 1))
        return true;
    const hs_tree_diff *squash;
    hs_tree_diff branch;
    hs_patch_id id;
    hs_likeness likeness;
    if (!hs_tree_diff_between(&branch, graph, fork, tip, SIZE_MAX, error) ||
        !hs_patch_id_of(&id, graph, branch.files.items, branch.files.count, false, error) ||
        !hs_tree_diff_of(&squash, graph, match->commit, error) ||
        !hs_patch_compare(&likeness, graph, squash->files.items, squash->files.count, id, error))
        return false;
    if (likeness == HS_SAME_PATCH)
        match->kind = HS_MATCH_SURE;
    return true;
}

bool hs_branch_confirm_match(hs_match *match, hs_graph *graph, const char *revision,
                             const hs_changeset *changeset, hs_error *error)
{
    const char *folders[] = {"refs/heads/", "refs/remotes/"};
    hs_git_refs refs = {0};
    hs_commit *recorded, *tip;
    if (!hs_graph_find(&recorded, graph, revision, error) ||
        (recorded && !hs_git_list_refs(&refs, graph->repository,
                                       &(hs_strings){folders, HS_COUNT(folders)}, error)))
        return false;
    for (size_t i = 0; i < refs.count && match->kind == HS_MATCH_LIKELY; i++) {
        if (changeset->branch && hs_changeset_hash_branch(refs.items[i].name) != changeset->branch)
            continue;
        if (!hs_graph_find(&tip, graph, refs.items[i].commit, error) ||
            (tip && tip->time >= recorded->time && !try_tip(match, graph, recorded, tip, error)))
            return false;
    }
    if (match->kind == HS_MATCH_SURE && changeset->spans.count)
        match->squashed = changeset->spans.count - 1;
    return true;
}
