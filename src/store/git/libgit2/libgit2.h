/* The way into a repository through libgit2. Private to the folder above. */
#ifndef HS_STORE_GIT_LIBGIT2_LIBGIT2_H
#define HS_STORE_GIT_LIBGIT2_LIBGIT2_H

#include "store/git/way.h"

extern const hs_git_operations hs_libgit2_operations;

/* Looks for the repository around repository->folder, and fills in its paths. *is_found is false
 * if there is none. */
bool hs_libgit2_open(bool *is_found, hs_repository *repository, hs_error *error);
/* Whether the open repository has a setting or a file that git heeds and libgit2 does not. */
bool hs_libgit2_differs_from_git(hs_repository *repository);
/* Closes the packs of the history folder. */
void hs_libgit2_close_history(hs_repository *repository);

#endif
