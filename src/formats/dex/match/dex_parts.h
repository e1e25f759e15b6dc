/* The parts of dex code, by name. Beside those of parts.h, they are what the compilers of Java and
 * Kotlin put between a method and its callers. */
#ifndef HS_FORMATS_DEX_MATCH_DEX_PARTS_H
#define HS_FORMATS_DEX_MATCH_DEX_PARTS_H

#include "formats/dex/match/new_names.h"
#include "formats/dex/match/parts.h"

/* Appends the names of the parts of an old class or method. One may be there twice. */
void hs_dex_parts_list(hs_texts *out, hs_parts_finder *finder, hs_new_names *names,
                       const hs_node *old);

#endif
