/* How much dex code a profile lists, and what that is made of. */
#ifndef HS_COMMANDS_SIZE_SIZE_H
#define HS_COMMANDS_SIZE_SIZE_H

#include "commands/size/rows.h"
#include "engine/found.h"

typedef struct hs_sized {
    hs_found_facts found; /* only if the reference was measured */
    hs_code_amount total, hot;
    uint64_t app_code_bytes;
    size_t unmatched;  /* rules and entries that match nothing in the app or its mapping */
    size_t shrunk;     /* those that the app lacks, though its mapping knows their class */
    hs_size_rows rows; /* the largest first */
} hs_sized;

/* Measures the union of the files, or the settings' reference if there are none. */
bool hs_size(hs_sized *out, hs_arena *arena, const hs_settings *settings, const hs_strings *paths,
             hs_size_grouping by, hs_error *error);

#endif
