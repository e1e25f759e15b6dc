/* Checks for a name that both builds have, but that may stand for other code in the new one. */
#ifndef HS_FORMATS_DEX_MATCH_NAME_REUSE_H
#define HS_FORMATS_DEX_MATCH_NAME_REUSE_H

#include "formats/dex/match/state.h"

/* Whether the method's match has the same name but another body. `old` is a matched node, and the
 * result is false if it is a class. */
bool hs_method_name_may_be_reused(const hs_match_state *state, uint32_t old);
/* Whether more than half of the class's method bodies are changed or gone. `old` is a matched node,
 * and the result is false if it is a method. */
bool hs_class_name_may_be_reused(const hs_match_state *state, uint32_t old);

/* Takes an old and a new node of the same name. Returns whether the new one is unmatched and uses
 * the old one's match. If so, the code was only extracted, and the
 * name keeps its meaning. */
bool hs_code_was_extracted(const hs_match_state *state, hs_pair same_name);

#endif
