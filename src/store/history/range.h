/* The commits that a head reaches and some others do not, as `git rev-list HEAD --not OTHERS` lists
 * them. One walk answers this for up to 64 sets of others, each of which has a bit as its mark.
 * Private to the store. */
#ifndef HS_STORE_HISTORY_RANGE_H
#define HS_STORE_HISTORY_RANGE_H

#include "store/history/graph.h"

enum { HS_RANGE_MARKS = 64 };

typedef struct hs_range {
    hs_graph *graph;
    uint64_t marks;     /* all that are in use */
    hs_commits commits; /* what the head reaches and some set does not, the newest first */
    uint64_t cut;       /* the marks whose range runs past the edge of a shallow clone */
} hs_range;

/* Starts a walk. A commit's `visit` tells the result until the next walk starts. */
void hs_range_start(hs_range *range, hs_graph *graph);
/* Adds a commit to the set of `mark`. It may be NULL or absent, and then only the mark counts. */
bool hs_range_exclude(hs_range *range, hs_commit *commit, uint64_t mark, hs_error *error);
/* A long walk ends where the commits are dated before `since`. */
bool hs_range_walk(hs_range *range, hs_commit *head, int64_t since, hs_error *error);
/* All three, with `other` as the only set. Its mark is 1. */
bool hs_range_between(hs_range *out, hs_graph *graph, hs_commit *other, hs_commit *head,
                      hs_error *error);

/* Whether the head reaches the commit, and none of the sets of `marks` does. */
static inline bool hs_range_has(const hs_commit *commit, uint64_t marks)
{
    return commit->visit.is_seen && !(commit->visit.marks & marks);
}

/* The commit of those sets that the head's branch last merged, or else started from. NULL if the
 * head is in one of them, or if there is none within `most` commits. */
hs_commit *hs_range_find_fork(const hs_commit *head, uint64_t marks, size_t most);

/* Whether the commit is `head` or an ancestor of it. This starts a walk, as the next does. */
bool hs_range_reaches(bool *out, hs_graph *graph, hs_commit *head, hs_commit *commit,
                      hs_error *error);
/* Lists the commits that descend from `ancestor` and that `head` reaches, without `ancestor`. */
bool hs_range_list_descendants(hs_commits *out, hs_graph *graph, hs_commit *ancestor,
                               hs_commit *head, hs_error *error);

#endif
