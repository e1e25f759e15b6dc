/* State machines and small lambdas have so much in common that a deleted one can match an unrelated
 * new one. What tells them apart is the method in whose source they stand. */
#ifndef HS_FORMATS_CIL_SOURCE_H
#define HS_FORMATS_CIL_SOURCE_H

#include "formats/dex/match/matches.h"

/* For matched nodes of generated code whose names show different methods. It may have passed to the
 * other only if its old method has become that one, or now calls it. */
bool hs_cil_may_change_source(const hs_matches *matches, const hs_node *old, const hs_node *new);

#endif
