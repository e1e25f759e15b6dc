/* Mends a git store that lacks some of its objects. Private to the store. */
#ifndef HS_STORE_GIT_MEND_H
#define HS_STORE_GIT_MEND_H

#include "store/git/read.h"

/* Whether git finds every object of the store and of its history. */
bool hs_git_store_is_whole(const hs_git_store *self);
/* Call it once all of `remote` has been fetched afresh. If objects are still missing, `self` starts
 * a new history with the records that are whole, and a warning names each of the others. Only the
 * last step moves the ref. `self` is not locked. */
bool hs_git_store_mend(hs_git_store *self, hs_git_store *remote, hs_error *error);

#endif
