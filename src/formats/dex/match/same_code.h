/* Telling whether a name stands for the same code in two builds, without matching them. */
#ifndef HS_FORMATS_DEX_MATCH_SAME_CODE_H
#define HS_FORMATS_DEX_MATCH_SAME_CODE_H

#include "formats/dex/match/outline.h"

/* A hash of what the outline has for a class, or for its method with the id, unless `method` is
 * NULL. It is 0 if there is no such code. Records keep it, so it must not change. */
uint64_t hs_outline_hash_code(const hs_outline *outline, hs_text class_name,
                              const uint32_t *method);

#endif
