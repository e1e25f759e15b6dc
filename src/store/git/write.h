/* Commits edits to the store's git ref. Private to the store. */
#ifndef HS_STORE_GIT_WRITE_H
#define HS_STORE_GIT_WRITE_H

#include "store/git/batch.h"
#include "store/git/read.h"

/* Moves the ref from `tip` to `commit`, and refreshes. If the ref is no longer at `tip`, it is not
 * moved and *is_outdated is set. */
bool hs_git_store_move(bool *is_outdated, hs_git_store *self, const char *commit, hs_error *error);
/* Finishes the batch with a commit of `tree`, and moves the ref to that in the same way. `parent`
 * may be NULL. */
bool hs_git_store_commit(bool *is_outdated, hs_git_store *self, hs_git_batch *batch,
                         const char *tree, const char *parent, const char *summary,
                         hs_error *error);
/* Implements hs_backend's `apply`. */
bool hs_git_store_apply(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                        hs_error *error);

#endif
