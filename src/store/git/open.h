/* Finds a repository, and chooses the way into it. Private to the store. */
#ifndef HS_STORE_GIT_OPEN_H
#define HS_STORE_GIT_OPEN_H

#include "store/git/access.h"

/* Fills in a repository that has only its arena and folder. *is_found is false if there is none. */
bool hs_git_open(bool *is_found, hs_repository *repository, hs_error *error);
/* The same repository through the program, without the history folder: just what git sees. */
hs_repository *hs_git_open_plainly(const hs_repository *repository);

#endif
