/* From source names to the indices of one build. Only what the app defines is bound. */
#ifndef HS_FORMATS_ART_BIND_H
#define HS_FORMATS_ART_BIND_H

#include "formats/art/metadata.h"
#include "formats/art/profile.h"
#include "formats/dex/symbols.h"

/* Sets each entry's presence. Ties loose inline caches to their calls, and drops those of code
 * that has changed. */
void hs_art_bind(hs_profile *profile, const hs_symbols *symbols);

/* A bound profile as a settled one of `version`, with the keys of that version. It lists only the
 * dex files that it speaks of. */
hs_art_profile hs_art_index(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols,
                            hs_art_version version);

/* Version 2 metadata for a profile of the app, of 005 or later. */
hs_art_metadata hs_art_metadata_of(hs_arena *arena, const hs_art_profile *profile,
                                   const hs_app *app);

#endif
