/* The binary profile in a file, which is either bare, inside an archive, or inside the base APK of
 * a set. Messages name the file. */
#ifndef HS_FORMATS_ART_UNWRAP_H
#define HS_FORMATS_ART_UNWRAP_H

#include "base/file.h"
#include "formats/art/archive.h"
#include "formats/art/profile.h"

/* Finds the profile, and in an archive the metadata beside it. `out->name` is NULL if there is
 * none. */
bool hs_art_unwrap(hs_art_embedded *out, hs_arena *arena, const hs_file *file, hs_error *error);
/* Finds and reads it. An archive without one is a failure. */
bool hs_art_read_file(hs_art_profile *out, hs_arena *arena, const hs_file *file, hs_error *error);

#endif
