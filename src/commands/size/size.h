/* How much dex code a profile lists, and what that is made of. */
#ifndef HS_COMMANDS_SIZE_SIZE_H
#define HS_COMMANDS_SIZE_SIZE_H

#include "commands/size/rows.h"
#include "engine/found.h"
#include "engine/idle_counts.h"

typedef enum hs_size_subject {
    HS_SIZE_OF_FILES,
    HS_SIZE_OF_EMBEDDED,  /* the profile in the settings' apps */
    HS_SIZE_OF_REFERENCE, /* or, if none is found, the embedded profile */
} hs_size_subject;

typedef struct hs_sized {
    hs_size_subject subject; /* what was measured in the end */
    hs_recordings recordings;
    hs_found_facts found; /* only if the reference was measured */
    hs_code_amount total, hot;
    uint64_t app_code_bytes;
    size_t unmatched;  /* rules and entries that match nothing in the app or its mapping */
    size_t shrunk;     /* those that the app lacks, though its mapping knows their class */
    hs_size_rows rows; /* the largest first */
} hs_sized;

/* `paths` are for HS_SIZE_OF_FILES, which measures their union. */
bool hs_size(hs_sized *out, hs_arena *arena, const hs_settings *settings, hs_size_subject subject,
             const hs_strings *paths, hs_size_grouping by, hs_error *error);

#endif
