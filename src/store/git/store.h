/* The backend that keeps a store under a git ref. Private to the store. */
#ifndef HS_STORE_GIT_STORE_H
#define HS_STORE_GIT_STORE_H

#include "store/git/read.h"
#include "store/store.h"

/* `lock_name` is that of a file in the repository's common folder. */
hs_git_store *hs_git_store_new(hs_arena *arena, hs_repository *repository, const char *ref,
                               const char *lock_name);

#endif
