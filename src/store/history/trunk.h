/* The branches that other branches are merged into. Git does not know which those are, so they are
 * told by their usual names and by the remote's HEAD. Private to the store. */
#ifndef HS_STORE_HISTORY_TRUNK_H
#define HS_STORE_HISTORY_TRUNK_H

#include "store/history/range.h"

/* Marks for a range. Each of the first four may be squashed into those after it. */
enum {
    HS_TRUNK_DEVELOP = 1,
    HS_TRUNK_LOCAL = 2,
    HS_TRUNK_ORIGIN = 4,
    HS_TRUNK_UPSTREAM = 8,
    HS_TRUNK_DEFAULT = 16, /* the remote's HEAD */
};

/* HEAD, and the branches with the usual names, as a remote calls them. */
hs_strings hs_trunk_names(hs_arena *arena);
/* Whether a local branch has such a name. False for NULL. */
bool hs_trunk_is_named(const char *ref);

typedef struct hs_fork {
    hs_commit *commit; /* where the branch left or last merged a trunk; NULL if it did not */
    uint64_t marks;    /* of the trunks that it may be merged into */
} hs_fork;

/* Afterwards the `visit` of each commit of the branch, and of their parents, has its trunks. */
bool hs_trunk_find_fork(hs_fork *out, hs_graph *graph, hs_commit *tip, hs_error *error);

#endif
