#include "store/history/changeset.h"

#include "base/hash.h"
#include "base/limits.h"
#include "store/history/reflog.h"
#include "store/history/trunk.h"

enum {
    MOST_SPANS = 32,
    MOST_SPANS_ON_TRUNK = 8,
    MOST_FILES = 200,
    MOST_FILES_BETWEEN = 1000,
};
#define MOST_TREE_BYTES_BETWEEN HS_MIB

uint64_t hs_changeset_hash_branch(const char *ref)
{
    hs_text name = hs_text_of(ref ? ref : "");
    if (hs_text_skip(&name, HS_TEXT("refs/remotes/")))
        hs_text_cut(&name, '/');
    else
        hs_text_skip(&name, HS_TEXT("refs/heads/"));
    return name.size ? hs_hash(name, 0) : 0;
}

static hs_commit *parent_of(const hs_commit *commit)
{
    return commit->parents.count ? commit->parents.items[0] : NULL;
}

/* Old contents that are not here are worth fetching only for a change of moderate size. */
static bool add_span(hs_changeset *out, hs_graph *graph, const hs_commit *from,
                     const hs_tree_diff *diff, bool wants, hs_error *error)
{
    hs_span span = {hs_text_of(from ? from->id : "")};
    if (!hs_patch_id_of(&span.patch, graph, diff->files.items, diff->files.count,
                        wants && diff->files.count <= MOST_FILES_BETWEEN, error))
        return false;
    HS_PUSH(graph->arena, &out->spans, span);
    return true;
}

/* A rebase drops a merge, so one that is off the trunk goes by its branch's last commit. That
 * branch is the first parent, unless this is a trial merge into the trunk. Only then is the change
 * from the first parent its own. */
static bool add_spans_of_merge(hs_changeset *out, hs_graph *graph, const hs_commit *merge,
                               hs_error *error)
{
    static const hs_tree_diff no_change;
    hs_commit *first = parent_of(merge);
    bool is_into_trunk = first->visit.marks != 0;
    hs_commit *last = is_into_trunk ? merge->parents.items[1] : first;
    const hs_tree_diff *diff;
    for (size_t i = 0; i < merge->parents.count; i++)
        HS_PUSH(graph->arena, &out->merged, hs_text_of(merge->parents.items[i]->id));
    while (last->parents.count > 1 && !last->visit.marks)
        last = parent_of(last);
    if (last->is_read && !last->is_absent && !last->visit.marks &&
        !(hs_tree_diff_of(&diff, graph, last, error) &&
          add_span(out, graph, parent_of(last), diff, true, error)))
        return false;
    return add_span(out, graph, first, is_into_trunk ? merge->diff : &no_change, true, error);
}

/* A squash may start at any commit of the branch. These spans only use the files that are here, and
 * end early where they get costly. */
static bool add_spans_between(hs_changeset *out, hs_graph *graph, const hs_commit *commit,
                              hs_fork fork, hs_error *error)
{
    size_t most = commit->visit.marks && !fork.commit ? MOST_SPANS_ON_TRUNK : MOST_SPANS;
    hs_tree_diff diff = *commit->diff;
    size_t tree_bytes = diff.tree_bytes;
    hs_commit *from = parent_of(commit);
    while (out->spans.count < most && from && !(from->visit.marks & fork.marks) &&
           (from = parent_of(from)) != NULL && from != fork.commit &&
           (diff.is_known || diff.is_lacking) && tree_bytes < MOST_TREE_BYTES_BETWEEN) {
        if (!hs_tree_diff_between(&diff, graph, from, commit, MOST_FILES_BETWEEN, error) ||
            !add_span(out, graph, from, &diff, false, error))
            return false;
        tree_bytes += diff.tree_bytes;
    }
    return true;
}

static bool add_files(hs_changeset *out, hs_graph *graph, const hs_tree_diff *diff, hs_error *error)
{
    for (size_t i = 0; diff->files.count <= MOST_FILES && i < diff->files.count; i++) {
        hs_patch_id id;
        if (!hs_patch_id_of(&id, graph, &diff->files.items[i], 1, false, error))
            return false;
        HS_PUSH(graph->arena, &out->files, id);
    }
    return hs_line_edits_sample(&out->sample, &out->has_all_edits, graph, diff, error);
}

bool hs_changeset_of(hs_changeset *out, hs_graph *graph, hs_commit *commit, hs_error *error)
{
    const hs_tree_diff *own;
    const char *branch;
    hs_fork fork;
    *out = (hs_changeset){commit->time, commit->author_time, commit->identity};
    if (!hs_git_find_branch(&branch, graph->repository, error) ||
        !hs_tree_diff_of(&own, graph, commit, error) ||
        !hs_trunk_find_fork(&fork, graph, commit, error))
        return false;
    bool is_published = commit->visit.marks & ~(uint64_t)(HS_TRUNK_LOCAL | HS_TRUNK_DEFAULT);
    out->branch = hs_changeset_hash_branch(branch);
    out->is_empty = own->is_known && own->files.count == 0;
    out->is_on_trunk = is_published || !fork.commit || commit->visit.marks & HS_TRUNK_LOCAL;
    out->is_branch = fork.commit && !is_published;
    hs_creation creation = HS_MADE_ELSEWHERE;
    if ((!commit->visit.marks && !hs_reflog_find_creation(&creation, graph, commit, "", error)) ||
        !(commit->parents.count > 1 ? add_spans_of_merge(out, graph, commit, error)
                                    : add_span(out, graph, parent_of(commit), own, true, error)) ||
        !add_spans_between(out, graph, commit, fork, error))
        return false;
    out->is_picked = commit->names_its_original || creation == HS_MADE_BY_PICKING;
    hs_tree_diff whole = *own;
    if (fork.commit && fork.commit != parent_of(commit) &&
        !(hs_tree_diff_between(&whole, graph, fork.commit, commit,
                               out->is_branch ? SIZE_MAX : MOST_FILES_BETWEEN, error) &&
          add_span(out, graph, fork.commit, &whole, out->is_branch, error)))
        return false;
    return is_published || add_files(out, graph, &whole, error);
}
