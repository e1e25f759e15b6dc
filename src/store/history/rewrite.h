/* Telling which of some commits, if any, is a rewrite of a recorded one. Private to the store. */
#ifndef HS_STORE_HISTORY_REWRITE_H
#define HS_STORE_HISTORY_REWRITE_H

#include "store/history/changeset.h"

/* From the weakest to the strongest. */
typedef enum hs_match_kind {
    HS_MATCH_NONE,
    HS_MATCH_LIKELY,    /* it looks like a rewrite that also changed the content */
    HS_MATCH_UNDECIDED, /* the clone lacks trees or files, which the graph now wants */
    HS_MATCH_SURE,
} hs_match_kind;

typedef struct hs_match {
    hs_match_kind kind;
    hs_commit *commit;  /* the rewrite */
    size_t squashed;    /* how many of the first spans start at a commit that it takes in too */
    bool is_among_more; /* no commit makes just that change, but all of it is there */
} hs_match;

typedef struct hs_matcher {
    hs_graph *graph; /* the only field to set at first */
    bool knows_branch;
    uint64_t branch; /* the hash of the one that HEAD is on */
} hs_matcher;

/* Compares `commits`, the newest first, with the commit `revision`, which `changeset` describes. */
bool hs_rewrite_find(hs_match *out, hs_matcher *matcher, const char *revision,
                     const hs_changeset *changeset, const hs_commits *commits, hs_error *error);

#endif
