/* A repository's commits, each read once, when a walk reaches it. libgit2's own walk fails in a
 * shallow clone, and reads the whole history before it returns the first commit. Private to the
 * store. */
#ifndef HS_STORE_HISTORY_GRAPH_H
#define HS_STORE_HISTORY_GRAPH_H

#include "base/names.h"
#include "store/git/access.h"

typedef struct hs_commit hs_commit;
typedef HS_LIST(hs_commit *) hs_commits;

/* Hashes of what a rewrite of a commit mostly keeps. */
typedef struct hs_identity {
    uint64_t author;  /* with the author's date */
    uint64_t message; /* its first line */
    uint64_t parents;
} hs_identity;

/* What the current walk knows of a commit. */
typedef struct hs_visit {
    bool is_seen, is_covered, is_queued, is_listed;
    uint32_t turn, children;
    uint64_t marks;
} hs_visit;

struct hs_commit {
    const char *id, *tree;
    bool is_read;
    bool is_absent;      /* the repository lacks it, as beyond the edge of a shallow clone */
    int64_t time;        /* the commit date, which is only a hint at the order */
    int64_t author_time; /* in seconds too */
    hs_identity identity;
    bool names_its_original; /* as `git cherry-pick -x` does */
    hs_commits parents;
    struct hs_tree_diff *diff; /* from its first parent; NULL until it is needed */
    const char *changeset;     /* as a note has it; NULL until it is needed */
    hs_visit visit;
};

typedef struct hs_graph {
    hs_arena *arena;
    hs_repository *repository;
    hs_names ids;
    hs_commits commits; /* by the number of their id */
    hs_names grafted;
    hs_texts grafts; /* by the number in `grafted`: the ids of that commit's parents */

    hs_commits visited; /* by the current walk */
    hs_commits queue;   /* a heap: the newest first, then in the order queued */
    uint32_t turns;

    bool has_moves;
    hs_git_moves moves; /* of HEAD, once they are needed */

    hs_names blobs;                  /* the files whose lines have been summed */
    HS_LIST(uint64_t) sums_of_lines; /* by their number */
    hs_names wanted;                 /* trees and blobs that were needed and are not here */
} hs_graph;

/* The repository's graph, which all its targets share. */
hs_graph *hs_graph_of(hs_repository *repository);
/* Forgets what has been read, because objects have arrived. */
void hs_graph_forget(hs_repository *repository);
/* NULL unless `id` is spelled as an id of this repository. The commit is not read. */
hs_commit *hs_graph_commit(hs_graph *graph, hs_text id);
/* Reads the commit, once. A missing one is only marked as absent. */
bool hs_graph_read(hs_graph *graph, hs_commit *commit, hs_error *error);
/* Both of those. *out is NULL if `id` names no commit that is here. */
bool hs_graph_find(hs_commit **out, hs_graph *graph, const char *id, hs_error *error);

/* Ends the walk before, and clears the `visit` of every commit that it pushed. */
void hs_graph_start_walk(hs_graph *graph);
/* Reads the commit and queues it, unless it is absent or queued already. If it is seen, it must be
 * here, except in a shallow clone. */
bool hs_graph_push(hs_graph *graph, hs_commit *commit, hs_error *error);
/* NULL if the queue is empty. */
hs_commit *hs_graph_pop(hs_graph *graph);
/* Gives the parents the commit's `is_seen` and `marks`, and `is_covered` if it `covers` them.
 * Queues each parent that this changes. */
bool hs_graph_pass_down(hs_graph *graph, const hs_commit *commit, bool covers, hs_error *error);
/* Empties the queue. Reads every ancestor of the queued commits, marks it as seen, and counts its
 * children. */
bool hs_graph_read_ancestors(hs_graph *graph, hs_error *error);

#endif
