/* Writing the outputs of a record. */
#ifndef HS_COMMANDS_EXPORT_H
#define HS_COMMANDS_EXPORT_H

#include "engine/settings.h"
#include "store/sources.h"

typedef struct hs_exported {
    bool has_reference;
    const char *revision; /* of the record; NULL if there is none */
    hs_profile_size size;
    size_t lost;    /* entries left out, since the app no longer has them */
    size_t carried; /* entries that the app has under another name */
    hs_placements adopted;
} hs_exported;

bool hs_export(hs_exported *out, hs_arena *arena, const hs_settings *settings, hs_error *error);

#endif
