/* Placing the runs that the nearest records do not contain: is each one's commit an ancestor, or
 * has it been rewritten into the history? Private to this folder. */
#ifndef HS_STORE_OTHER_RUNS_H
#define HS_STORE_OTHER_RUNS_H

#include "store/history/range.h"
#include "store/history/rewrite.h"
#include "store/lineage.h"

typedef struct hs_other_run {
    hs_run_note *run;
    uint64_t ruled_out_by; /* a bit for each nearest record below which it need not be sought */
    hs_changeset changeset;
    hs_match match;      /* an ancestor is a sure match with its own commit */
    bool is_cut;         /* it may belong beyond the edge of a shallow clone */
    bool has_met_parent; /* it is a merge, and one of its parents is an ancestor */
} hs_other_run;
typedef HS_LIST(hs_other_run) hs_other_runs;

/* One serves for many searches, so that its lists are allocated once. */
typedef struct hs_placing {
    hs_matcher matcher;
    hs_lineage *lineage;
    hs_range range;
    hs_commits commits;
} hs_placing;

/* Sets the fields of each candidate from `changeset` on. */
bool hs_other_runs_place(hs_other_runs *candidates, hs_arena *arena, hs_placing *placing,
                         hs_commit *head, const hs_strings *nearest, hs_error *error);

#endif
