/* Telling whether a name stands for the same code in two builds, without matching them. */
#ifndef HS_FORMATS_DEX_MATCH_SAME_CODE_H
#define HS_FORMATS_DEX_MATCH_SAME_CODE_H

#include "formats/dex/match/outline.h"

/* A hash of what the outline has under the name of a class or method; 0 if it has no such name.
 * Records keep it, so it must not change. */
uint64_t hs_outline_hash_code(const hs_outline *outline, hs_text name);

#endif
