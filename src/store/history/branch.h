/* Comparing a commit with a recorded branch as it is now. Private to the store. */
#ifndef HS_STORE_HISTORY_BRANCH_H
#define HS_STORE_HISTORY_BRANCH_H

#include "store/history/rewrite.h"

/* A branch may have gone on after its last record. If this clone still has the branch, this tests
 * whether a likely match is the squash of all of it, and if so makes the match sure. It ends the
 * graph's current walk. */
bool hs_branch_confirm_match(hs_match *match, hs_graph *graph, const char *revision,
                             const hs_changeset *changeset, hs_error *error);

#endif
