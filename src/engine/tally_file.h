/* A fleet's counts as a file. It is an input like any profile, and may be of any runtime. */
#ifndef HS_ENGINE_TALLY_FILE_H
#define HS_ENGINE_TALLY_FILE_H

#include "engine/runtime.h"

extern const hs_reader hs_tally_reader;

/* `details` has entries that were counted, and at least those with more to them than a name and
 * flags, such as inline caches. `runtime` may be NULL if no profile was counted. */
hs_bytes hs_tally_write(hs_arena *arena, const hs_tally *tally, const hs_profile *details,
                        const hs_runtime *runtime);

#endif
