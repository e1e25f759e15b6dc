/* A repository's commits, each read when a walk reaches it. libgit2's own walk fails in a shallow
 * clone, and reads the whole history before it returns the first commit. Private to this folder. */
#ifndef HS_STORE_GRAPH_H
#define HS_STORE_GRAPH_H

#include "base/names.h"
#include "store/libgit.h"

typedef struct hs_commit hs_commit;
typedef HS_LIST(hs_commit *) hs_commits;

struct hs_commit {
    git_oid id;
    bool is_read;
    bool is_absent; /* it lies beyond the edge of a shallow clone */
    int64_t time;   /* the commit date, which is only a hint at the order */
    size_t parent_count;
    hs_commit **parents;
    const char *record; /* its name in the list of recorded revisions, or NULL */

    /* For a walk's own use. */
    bool is_seen, is_covered, is_queued;
    uint32_t turn, children;
    uint64_t marks;
};

typedef struct hs_graph {
    hs_arena *arena;
    hs_repository *repository;
    hs_names ids;
    hs_commits commits; /* by the number of their id */
    hs_commits queue;   /* a heap: the newest first, then in the order queued */
    uint32_t turns;
} hs_graph;

/* Makes a graph in an arena of its own, which the caller frees. It starts with the recorded
 * commits. */
hs_graph hs_graph_new(hs_repository *repository, const hs_strings *recorded);
hs_commit *hs_graph_commit(hs_graph *graph, const git_oid *id);

/* Reads the commit's time and parents, once. A missing commit is an error, except in a shallow
 * clone. */
bool hs_graph_read(hs_graph *graph, hs_commit *commit, hs_error *error);
/* Reads it and queues it, unless it is absent or queued already. */
bool hs_graph_push(hs_graph *graph, hs_commit *commit, hs_error *error);
/* NULL if the queue is empty. */
hs_commit *hs_graph_pop(hs_graph *graph);
/* Empties the queue. Reads every ancestor of the queued commits, marks it as seen, and counts its
 * children. */
bool hs_graph_read_ancestors(hs_graph *graph, hs_error *error);

#endif
