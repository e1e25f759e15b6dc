/* The features by which classes and methods are compared, and their weights. */
#ifndef HS_FORMATS_DEX_MATCH_FEATURES_H
#define HS_FORMATS_DEX_MATCH_FEATURES_H

#include "formats/dex/match/state.h"

/* Appends the node's features to the set. Their keys mean the same in both builds. */
void hs_features_add(hs_candidate_set *set, const hs_match_state *state, hs_match_side side,
                     uint32_t node);

/* Whether an old and a new node have more in common than names and signatures: a body, a mention or
 * a user. Of two classes, only the ordinary methods count, and it is enough if all have kept their
 * names. */
bool hs_features_share_code(const hs_match_state *state, hs_pair pair);

#endif
