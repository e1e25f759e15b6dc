/* What tells one run of `update` from another: a repeated digest repeats its decision. */
#ifndef HS_COMMANDS_UPDATE_DIGEST_H
#define HS_COMMANDS_UPDATE_DIGEST_H

#include "engine/inputs.h"

/* The digest of the fresh files alone. */
hs_digest hs_digest_of_recording(const hs_inputs *inputs, const hs_inputs *startup);
/* The digest of every input and setting that can change a decision, except the app. Paths and the
 * order of the inputs do not enter it. */
hs_digest hs_digest_of_inputs(const hs_inputs *inputs, const hs_inputs *startup,
                              const hs_settings *settings);
/* The digest of those inputs together with the app and its mapping. */
hs_digest hs_digest_of_run(hs_build *build, hs_digest inputs);

#endif
