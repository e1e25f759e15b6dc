/* The outline of an app's dex files. */
#ifndef HS_FORMATS_DEX_MATCH_DEX_OUTLINE_H
#define HS_FORMATS_DEX_MATCH_DEX_OUTLINE_H

#include "formats/dex/symbols.h"

hs_bytes hs_dex_outline_make(hs_arena *arena, const hs_symbols *symbols, uint64_t build);

#endif
