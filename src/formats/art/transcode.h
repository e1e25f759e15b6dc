/* From one version of a binary profile to another, without its app. */
#ifndef HS_FORMATS_ART_TRANSCODE_H
#define HS_FORMATS_ART_TRANSCODE_H

#include "formats/art/metadata.h"
#include "formats/art/profile.h"

/* Adds `from` to a profile of any version; call hs_art_settle after the last. `metadata` is that of
 * `from`, and may be NULL. Fails where the version needs a number that only the app has.
 * `lost` counts the classes and inline caches that the version cannot hold. Before 015 it holds
 * no classes not to preload either, and those are not counted. */
bool hs_art_transcode(hs_art_profile *into, hs_profile_size *lost, const hs_art_profile *from,
                      const hs_art_metadata *metadata, hs_error *error);

#endif
