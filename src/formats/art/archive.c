#include "formats/art/archive.h"

/* Each profile's metadata has the same path with an "m" appended. */
static const char *const places[] = {HS_ART_DM_PROFILE, HS_ART_APK_PROFILE, HS_ART_BUNDLE_PROFILE,
                                     HS_ART_OLD_BUNDLE_PROFILE};

bool hs_art_find_embedded(hs_art_embedded *out, hs_arena *arena, hs_zip *zip, hs_error *error)
{
    *out = (hs_art_embedded){0};
    for (size_t i = 0; i < HS_COUNT(places); i++) {
        hs_zip_entry profile, metadata = {0};
        if (!hs_zip_find(&profile, zip, places[i]))
            continue;
        out->name = places[i];
        out->has_metadata = hs_zip_find(&metadata, zip, hs_format(arena, "%sm", places[i]));
        out->is_stored = profile.method == 0 && metadata.method == 0;
        return hs_zip_read(&out->profile, arena, zip, &profile, error) &&
               (!out->has_metadata || hs_zip_read(&out->metadata, arena, zip, &metadata, error));
    }
    return true;
}

bool hs_art_write_dm(hs_bytes *out, hs_arena *arena, hs_bytes profile, hs_bytes metadata,
                     hs_error *error)
{
    const hs_zip_member members[] = {{HS_ART_DM_PROFILE, profile},
                                     {HS_ART_DM_PROFILE "m", metadata}};
    return hs_zip_write(out, arena, members, HS_COUNT(members), error);
}
