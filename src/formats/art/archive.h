/* Profiles inside archives: a .dm file, or the baseline profile that an APK or bundle embeds. */
#ifndef HS_FORMATS_ART_ARCHIVE_H
#define HS_FORMATS_ART_ARCHIVE_H

#include "base/zip.h"

#define HS_ART_DM_PROFILE "primary.prof"
#define HS_ART_APK_PROFILE "assets/dexopt/baseline.prof"
#define HS_ART_BUNDLE_PROFILE "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof"
/* bundletool takes this one where a bundle has none in today's place. */
#define HS_ART_OLD_BUNDLE_PROFILE "BUNDLE-METADATA/assets.dexopt/baseline.prof"

typedef struct hs_art_embedded {
    const char *name; /* the profile's entry; NULL if the archive has none */
    hs_bytes profile;
    bool has_metadata;
    hs_bytes metadata;
    bool is_stored; /* neither entry is compressed, which an APK requires */
} hs_art_embedded;

bool hs_art_find_embedded(hs_art_embedded *out, hs_arena *arena, hs_zip *zip, hs_error *error);
bool hs_art_write_dm(hs_bytes *out, hs_arena *arena, hs_bytes profile, hs_bytes metadata,
                     hs_error *error);

#endif
