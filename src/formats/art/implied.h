/* What R8 adds when it rewrites a profile for the code that it has made. No rule can name that
 * code, since it has no name until R8 has run. docs/formats.md has the table. */
#ifndef HS_FORMATS_ART_IMPLIED_H
#define HS_FORMATS_ART_IMPLIED_H

#include "formats/dex/symbols.h"
#include "profile/profile.h"

typedef struct hs_art_implied_method {
    hs_dex_ref cause; /* a listed method that implies it */
    size_t entry;     /* the position in the profile of an entry for that one */
    hs_dex_ref id;
    uint8_t flags; /* of all that imply it */
} hs_art_implied_method;

/* Each is there once. The profile may list some of them itself. */
typedef struct hs_art_implied {
    HS_LIST(hs_art_implied_method) methods;
    hs_dex_refs classes;
} hs_art_implied;

/* Implies nothing without a mapping, or if the profile is a recording of this very build. */
hs_art_implied hs_art_imply(hs_arena *arena, const hs_profile *bound, const hs_symbols *symbols);

#endif
