/* Matches the classes and methods of an old build to those of a new one. It starts with the most
 * certain pairs, and uses them to find more. docs/carry.md describes the steps. */
#ifndef HS_FORMATS_DEX_MATCH_MATCH_H
#define HS_FORMATS_DEX_MATCH_MATCH_H

#include "formats/dex/match/state.h"

/* Sets each node's `match`. A node stays unmatched if its best candidate is doubtful. */
void hs_match_run(hs_match_state *state, hs_arena *arena);

#endif
