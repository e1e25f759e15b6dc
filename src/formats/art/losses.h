/* What a binary profile holds that is lost when it is written again, or turned into names. */
#ifndef HS_FORMATS_ART_LOSSES_H
#define HS_FORMATS_ART_LOSSES_H

#include "formats/art/profile.h"

typedef struct hs_art_losses {
    size_t no_preload; /* classes */
    hs_art_unknown_sections unknown;
} hs_art_losses;

hs_art_losses hs_art_losses_of(const hs_art_profile *profile, bool keeps_no_preload);
/* Says nothing if there are none. */
void hs_art_warn_of_losses(hs_arena *arena, hs_art_losses losses, const char *path);

#endif
