/* Writing the outputs of a record. */
#ifndef HS_COMMANDS_EXPORT_H
#define HS_COMMANDS_EXPORT_H

#include "engine/found.h"

typedef struct hs_exported {
    hs_found_facts found;
    hs_profile_size size;
} hs_exported;

bool hs_export(hs_exported *out, hs_arena *arena, const hs_settings *settings, hs_error *error);

#endif
