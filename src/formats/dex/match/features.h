/* The features by which classes and methods are compared, and their weights. */
#ifndef HS_FORMATS_DEX_MATCH_FEATURES_H
#define HS_FORMATS_DEX_MATCH_FEATURES_H

#include "formats/dex/match/state.h"

/* Appends the node's features to the set. Their keys mean the same in both builds. */
void hs_features_add(hs_candidate_set *set, const hs_match_state *state, hs_match_side side,
                     uint32_t node);

/* Whether an old and a new method have anything in common beside their names and signatures: their
 * body, a mention or a caller. */
bool hs_features_share_code(const hs_match_state *state, hs_pair methods);

#endif
