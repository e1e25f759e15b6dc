/* Writing the reference into a copy of an APK or a bundle. */
#ifndef HS_COMMANDS_EMBED_EMBED_H
#define HS_COMMANDS_EMBED_EMBED_H

#include "engine/found.h"

typedef struct hs_embedded {
    hs_found_facts found;
    hs_profile_size size; /* of the copy's profile; with none, the copy is the package unchanged */
    hs_profile_size own;  /* the part of that which only the package had */
    bool is_bundle, was_signed;
} hs_embedded;

/* The package is the settings' one app. `output` may be the same file. */
bool hs_embed(hs_embedded *out, hs_arena *arena, const hs_settings *settings, const char *output,
              hs_error *error);

#endif
