/* Giving a shallow or partial clone what it takes to find the records that a full clone finds.
 * A failure is a warning, since the records themselves have been synced. Private to this folder. */
#ifndef HS_STORE_SHALLOW_H
#define HS_STORE_SHALLOW_H

#include "store/store.h"

/* Both try the clone's usual remote, and then `remote`. */

void hs_shallow_fetch_commits(hs_repository *repository, const char *remote);
/* Tries the search and the note of an update at HEAD for each target, and fetches what they miss.
 */
void hs_shallow_fetch_files(hs_store *store, hs_repository *repository, const char *remote);

#endif
