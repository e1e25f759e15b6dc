/* The outline of an app's assemblies, for the matcher that also serves dex files. */
#ifndef HS_FORMATS_CIL_OUTLINE_H
#define HS_FORMATS_CIL_OUTLINE_H

#include "formats/cil/assemblies.h"
#include "formats/cil/keys.h"

/* Of several assemblies with one name, it has the first. */
hs_bytes hs_cil_outline_make(hs_arena *arena, const hs_assemblies *app, hs_cil_speller *spell,
                             uint64_t build);

#endif
