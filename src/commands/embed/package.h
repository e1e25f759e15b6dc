/* An APK or a bundle as a zip archive: where its profile goes, and which entries sign it. */
#ifndef HS_COMMANDS_EMBED_PACKAGE_H
#define HS_COMMANDS_EMBED_PACKAGE_H

#include "base/file.h"
#include "base/zip_layout.h"
#include "formats/art/baseline.h"

typedef struct hs_embed_package {
    hs_file file;
    hs_zip_layout layout;
    bool is_bundle;
    const char *embedded; /* the entry of the profile that it ships; NULL if there is none */
} hs_embed_package;

/* Refuses every other kind of file. */
bool hs_embed_package_open(hs_embed_package *out, hs_arena *arena, const char *path,
                           hs_error *error);
bool hs_embed_package_is_signed(const hs_embed_package *package);
/* The parts of an unsigned copy that has this profile in place of its own. */
bool hs_embed_package_copy(hs_texts *out, hs_arena *arena, const hs_embed_package *package,
                           const hs_art_baseline *baseline, hs_error *error);

#endif
