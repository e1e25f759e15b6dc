/* What tells one run of `update` from another: a repeated digest repeats its decision. */
#ifndef HS_COMMANDS_UPDATE_DIGEST_H
#define HS_COMMANDS_UPDATE_DIGEST_H

#include "engine/inputs.h"

/* Of all that can change a decision but the app, and of nothing else: no path, no order of inputs.
 * Records hold it, so a new setting joins only where it is not at its default. */
hs_digest hs_digest_of_inputs(const hs_inputs *inputs, const hs_settings *settings);
/* That, and the app with its mapping. */
hs_digest hs_digest_of_run(hs_build *build, hs_digest inputs);

#endif
