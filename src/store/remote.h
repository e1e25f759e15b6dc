/* Syncs the git store with a remote. It runs the git program, which has the user's credentials. */
#ifndef HS_STORE_REMOTE_H
#define HS_STORE_REMOTE_H

#include "store/exchange.h"

/* Fetches, mends a store that lacks objects, exchanges and, if `sends`, pushes. It starts again if
 * another push came first. `store` is a git store that is not locked. It keeps what was fetched
 * even if the push fails. */
bool hs_remote_sync(hs_exchange *out, hs_store *store, const char *remote, bool sends,
                    hs_error *error);

#endif
