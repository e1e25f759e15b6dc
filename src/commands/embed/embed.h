/* Writing the reference into a copy of an APK or a bundle. */
#ifndef HS_COMMANDS_EMBED_EMBED_H
#define HS_COMMANDS_EMBED_EMBED_H

#include "engine/settings.h"
#include "store/sources.h"

typedef struct hs_embedded {
    bool has_reference;
    const char *revision; /* of the record; NULL if there is none */
    hs_placements adopted;
    hs_profile_size size; /* of the copy's profile; with none, the copy is the package unchanged */
    hs_profile_size own;  /* the part of that which only the package had */
    size_t carried;       /* entries of the reference that the app has under another name */
    size_t lost;          /* and those that it does not have */
    bool is_bundle, was_signed;
} hs_embedded;

/* The package is the settings' one app. `output` may be the same file. */
bool hs_embed(hs_embedded *out, hs_arena *arena, const hs_settings *settings, const char *output,
              hs_error *error);

#endif
