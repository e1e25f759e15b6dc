/* The way into a repository through the git program's plumbing. Private to the folder above. */
#ifndef HS_STORE_GIT_PROGRAM_PROGRAM_H
#define HS_STORE_GIT_PROGRAM_PROGRAM_H

#include "store/git/way.h"

extern const hs_git_operations hs_git_program_operations;

/* Looks for the repository around repository->folder, and fills in its paths. *is_found is false
 * if there is none. An error has a detail only if git has run. */
bool hs_git_program_open(bool *is_found, hs_repository *repository, hs_error *error);

#endif
