/* Matching an earlier build's outline with that of this one, which can be done beside the job. */
#ifndef HS_ENGINE_MATCHING_H
#define HS_ENGINE_MATCHING_H

#include "engine/runtime.h"
#include "store/record.h"

/* If the build has its outline, and carrying the record will need a match, starts that. */
bool hs_matching_start(hs_build *build, const hs_record *record);
/* As the carrier's `match`. It takes what has been started for this very outline. */
bool hs_matching_finish(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error);

#endif
