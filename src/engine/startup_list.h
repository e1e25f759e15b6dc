/* What a startup list can hold. Each way into one goes through here, so none has an entry that
 * the list's reader would refuse, whatever a record or a file has. */
#ifndef HS_ENGINE_STARTUP_LIST_H
#define HS_ENGINE_STARTUP_LIST_H

#include "engine/runtime.h"

/* A copy of `profile` with only those entries. */
hs_profile hs_startup_list_take(const hs_build *build, const hs_profile *profile);

#endif
