/* An entry's `place`: the one definition of a method, which saves a second search for it. */
#ifndef HS_FORMATS_ART_PLACE_H
#define HS_FORMATS_ART_PLACE_H

#include "formats/dex/app.h"

static inline uint32_t hs_art_place_of(hs_dex_ref method)
{
    return (method.dex + 1) << 16 | method.index;
}

/* `place` is not 0. */
static inline hs_dex_ref hs_art_method_at(uint32_t place)
{
    return (hs_dex_ref){(place >> 16) - 1, (uint16_t)place};
}

#endif
