/* baseline.prof and baseline.profm, as androidx.profileinstaller reads them from a package. */
#ifndef HS_FORMATS_ART_BASELINE_H
#define HS_FORMATS_ART_BASELINE_H

#include "formats/art/profile.h"
#include "formats/dex/app.h"

typedef struct hs_art_baseline {
    hs_bytes profile, metadata;
    hs_profile_size size;
} hs_art_baseline;

/* `whole` started as hs_art_profile_of_app. Its inline caches are left out, since the installer
 * discards them, and so are the classes that have no type id, which version 010 cannot name. */
bool hs_art_baseline_write(hs_art_baseline *out, const hs_art_profile *whole, const hs_app *app,
                           hs_error *error);

#endif
