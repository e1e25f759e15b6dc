/* The order in which a target's records were written, in whichever clone. Private to this folder.
 */
#ifndef HS_STORE_LATEST_H
#define HS_STORE_LATEST_H

#include "store/backend.h"

/* The target's revisions, the latest first. The caller must hold the lock or have called the
 * backend's `start_reading`. */
bool hs_store_load_latest(hs_strings *out, hs_store *store, const char *target, hs_error *error);

#endif
