/* `hotset tally`: counting how many profiles of a fleet hold each entry. */
#ifndef HS_COMMANDS_TALLY_H
#define HS_COMMANDS_TALLY_H

#include "engine/settings.h"

typedef struct hs_tallied {
    hs_bytes file;
    uint64_t profiles;
    size_t skipped;
    hs_profile_size size;
} hs_tallied;

bool hs_tally_files(hs_tallied *out, hs_arena *arena, const hs_settings *settings,
                    const hs_strings *paths, const char *output, hs_error *error);

#endif
