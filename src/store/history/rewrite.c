#include "store/history/rewrite.h"

#include "store/history/reflog.h"

typedef struct comparison {
    hs_matcher *matcher;
    const char *revision;
    const hs_changeset *changeset;
    hs_commit **changed_by; /* for each of its files, the newest commit that changes it alike */
    hs_commit *holder;      /* the oldest commit that makes all its edits */
    hs_match best;
} comparison;

/* Of two equal matches the older commit wins, since the change came with that one. */
static void propose(comparison *job, hs_match_kind kind, hs_commit *commit, size_t squashed)
{
    if (kind != HS_MATCH_NONE && kind >= job->best.kind)
        job->best = (hs_match){kind, commit, squashed};
}

static bool is_on_its_branch(bool *out, const comparison *job, hs_error *error)
{
    hs_matcher *matcher = job->matcher;
    const char *branch = NULL;
    if (!matcher->knows_branch && !hs_git_find_branch(&branch, matcher->graph->repository, error))
        return false;
    matcher->branch = matcher->knows_branch ? matcher->branch : hs_changeset_hash_branch(branch);
    matcher->knows_branch = true;
    *out = matcher->branch && matcher->branch == job->changeset->branch;
    return true;
}

/* How sure it is, whatever their changes, that the commit took the place of the recorded one. A
 * rewrite keeps the author's date and gets a later commit date. A script can make two commits in
 * one second, so where the dates say nothing, the reflog or the branch has to. */
static bool compare_identity(hs_match_kind *out, const comparison *job, const hs_commit *commit,
                             hs_error *error)
{
    const hs_identity *ours = &commit->identity, *theirs = &job->changeset->identity;
    bool is_sibling = ours->parents == theirs->parents, is_sure;
    bool is_alike =
        ours->author == theirs->author && (is_sibling || ours->message == theirs->message);
    hs_creation made;
    *out = HS_MATCH_NONE;
    if (!is_alike && !is_sibling)
        return true;
    if (!hs_reflog_find_creation(&made, job->matcher->graph, commit, job->revision, error) ||
        !is_on_its_branch(&is_sure, job, error))
        return false;
    is_sure = is_sure || made != HS_MADE_ELSEWHERE || commit->time != commit->author_time;
    if (made == HS_MADE_BY_AMENDING_IT || (is_alike && made != HS_MADE_ANEW))
        *out = is_sure ? HS_MATCH_SURE : HS_MATCH_LIKELY;
    return true;
}

/* Whether the recorded commit was copied from this one, as a backport is. Its branch has then
 * given nothing to this history. */
static bool is_original(bool *out, const comparison *job, const hs_commit *commit, hs_error *error)
{
    const hs_changeset *theirs = job->changeset;
    bool has_its_author = commit->identity.author == theirs->identity.author;
    hs_creation made;
    *out = has_its_author && commit->time < theirs->time && theirs->time != theirs->author_time;
    if (!has_its_author || commit->time != theirs->time || !theirs->is_picked)
        return true;
    if (!hs_reflog_find_creation(&made, job->matcher->graph, commit, job->revision, error))
        return false;
    *out = made == HS_MADE_ANEW || made == HS_MADE_ELSEWHERE;
    return true;
}

static bool compare_spans(comparison *job, hs_commit *commit, const hs_tree_diff *diff,
                          hs_error *error)
{
    const hs_changeset *theirs = job->changeset;
    for (size_t i = 0; i < theirs->spans.count; i++) {
        hs_likeness likeness;
        if (diff->paths != theirs->spans.items[i].patch.paths)
            continue;
        if (!hs_patch_compare(&likeness, job->matcher->graph, diff->files.items, diff->files.count,
                              theirs->spans.items[i].patch, error))
            return false;
        if (likeness == HS_SAME_PATCH)
            propose(job, HS_MATCH_SURE, commit, i);
        else if (likeness == HS_CANNOT_TELL)
            propose(job, HS_MATCH_UNDECIDED, commit, 0);
    }
    return true;
}

static bool compare_files(comparison *job, hs_commit *commit, const hs_tree_diff *diff,
                          hs_error *error)
{
    const hs_changeset *theirs = job->changeset;
    for (size_t i = 0; theirs->is_branch && i < theirs->files.count; i++) {
        const hs_changed_file *file = hs_tree_diff_find(diff, theirs->files.items[i].paths);
        hs_likeness likeness;
        if (!hs_patch_compare(&likeness, job->matcher->graph, file, file != NULL,
                              theirs->files.items[i], error))
            return false;
        if (likeness == HS_SAME_PATCH && !job->changed_by[i])
            job->changed_by[i] = commit;
        if (likeness == HS_CANNOT_TELL)
            propose(job, HS_MATCH_UNDECIDED, commit, 0);
    }
    return true;
}

static bool compare(comparison *job, hs_commit *commit, hs_error *error)
{
    const hs_changeset *theirs = job->changeset;
    hs_graph *graph = job->matcher->graph;
    hs_match_kind by_identity;
    const hs_tree_diff *diff;
    bool is_copied, has_patch = false;
    size_t shared;
    if (!is_original(&is_copied, job, commit, error) ||
        !compare_identity(&by_identity, job, commit, error))
        return false;
    if (is_copied)
        return true;
    /* An empty commit has nothing else to be known by. */
    if (theirs->is_empty || by_identity == HS_MATCH_SURE)
        propose(job, theirs->is_empty ? by_identity : HS_MATCH_LIKELY, commit, 0);
    for (size_t i = 0; i < theirs->spans.count; i++)
        has_patch = has_patch || theirs->spans.items[i].patch.paths;
    /* The commits that a merge brings are compared themselves. */
    if (!has_patch || (commit->parents.count > 1 && theirs->merged.count == 0))
        return true;
    if (!hs_tree_diff_of(&diff, graph, commit, error) || !compare_spans(job, commit, diff, error) ||
        !compare_files(job, commit, diff, error) ||
        !hs_line_edits_count(&shared, graph, diff, &theirs->sample, error))
        return false;
    if (diff->is_lacking)
        propose(job, HS_MATCH_UNDECIDED, commit, 0);
    if (shared && 2 * shared >= theirs->sample.count)
        propose(job, HS_MATCH_LIKELY, commit, 0);
    /* That is the squash of a branch that went on. A rewrite of the recorded commit itself has
     * made another change of it. */
    if (theirs->is_branch && theirs->has_all_edits && shared == theirs->sample.count &&
        by_identity != HS_MATCH_SURE)
        job->holder = commit;
    return true;
}

/* The commit by which every file of the branch has had its change, or NULL. */
static hs_commit *find_last_change(const comparison *job)
{
    hs_commit *last = NULL;
    for (size_t i = 0; i < job->changeset->files.count; i++) {
        if (!job->changed_by[i])
            return NULL;
        last = !last || job->changed_by[i]->time > last->time ? job->changed_by[i] : last;
    }
    return last;
}

bool hs_rewrite_find(hs_match *out, hs_matcher *matcher, const char *revision,
                     const hs_changeset *changeset, const hs_commits *commits, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    comparison job = {matcher, revision, changeset,
                      HS_NEW(scratch, hs_commit *, changeset->files.count)};
    bool done = true;
    for (size_t i = 0; done && i < commits->count; i++)
        done = compare(&job, commits->items[i], error);
    hs_commit *last = job.holder ? job.holder : find_last_change(&job);
    if (last && job.best.kind != HS_MATCH_SURE)
        job.best = (hs_match){HS_MATCH_SURE, last, HS_MAX(changeset->spans.count, 1) - 1, true};
    *out = job.best;
    hs_arena_free(scratch);
    return done;
}
