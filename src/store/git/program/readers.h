/* Reads objects through `git cat-file`, which keeps running between reads. Private to the store. */
#ifndef HS_STORE_GIT_PROGRAM_READERS_H
#define HS_STORE_GIT_PROGRAM_READERS_H

#include "store/git/way.h"

/* As hs_git_read. */
bool hs_git_readers_read(hs_git_object *out, hs_arena *arena, hs_repository *repository,
                         const char *id, size_t most_bytes, hs_error *error);
/* The next read starts git again. */
void hs_git_readers_stop(hs_repository *repository);
/* The variables for a run of git that only reads, and should see the history folder. */
hs_strings hs_git_readers_variables(hs_arena *arena, const hs_repository *repository);

#endif
