/* Whether a class or method of the new build may have only its name in common with an old one. */
#ifndef HS_FORMATS_DEX_MATCH_NAMESAKE_H
#define HS_FORMATS_DEX_MATCH_NAMESAKE_H

#include "formats/dex/match/match.h"

/* `old` has a partner. Each is false for the other kind of node. */
bool hs_namesake_method_differs(const hs_match *match, uint32_t old);
bool hs_namesake_class_differs(const hs_match *match, uint32_t old);

/* Whether the new one of the pair uses the old one's partner: then the code was only extracted, and
 * the name still stands for the same job. */
bool hs_namesake_delegates(const hs_match *match, hs_pair namesakes);

#endif
