/* Fetching what a clone lacks of its history: commits without their files, and the few trees and
 * files that patch ids need. They go to a folder of objects that only hotset reads, so the clone's
 * refs, depth and settings stay as they are. Private to the store. */
#ifndef HS_STORE_HISTORY_FETCH_H
#define HS_STORE_HISTORY_FETCH_H

#include "store/git/access.h"

/* The file in the git folder that is locked by whoever fetches. */
#define HS_FETCH_LOCK "hotset-sync"

/* In each of these, `remote` is a remote's name or a URL. */

/* The commits beyond the edge of a shallow clone, those of the remote's trunks, and the list of its
 * tags. */
bool hs_fetch_ancestors(hs_repository *repository, const char *remote, hs_error *error);
/* The trees and files that the graph wants. */
bool hs_fetch_wanted(hs_repository *repository, const char *remote, hs_error *error);
/* Appends the remote's branches and tags as they are now, and fetches their commits. */
bool hs_fetch_tips(hs_git_refs *out, hs_repository *repository, const char *remote,
                   hs_error *error);
/* Whether the clone may lack some of that: it is shallow or partial, or on no trunk, so that its
 * refs of the trunks may be long out of date. */
bool hs_fetch_is_needed(hs_repository *repository);
/* Removes what was fetched, unless the clone goes on needing it. */
void hs_fetch_tidy(hs_repository *repository);

/* `origin` if there is such a remote, and else the first. NULL if there is none. */
const char *hs_fetch_usual_remote(hs_repository *repository);

#endif
