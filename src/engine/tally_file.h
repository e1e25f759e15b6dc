/* A fleet's counts as a file. It is an input like any profile, and may be of any runtime. */
#ifndef HS_ENGINE_TALLY_FILE_H
#define HS_ENGINE_TALLY_FILE_H

#include "engine/runtime.h"

extern const hs_reader hs_tally_reader;

/* `profile` has the entries that were counted. `runtime` may be NULL if no profile was. */
hs_bytes hs_tally_write(hs_arena *arena, const hs_tally *tally, const hs_profile *profile,
                        const hs_runtime *runtime);

#endif
