/* A file as git has it in a commit or in the index, named as git names it: REV:path. */
#ifndef HS_STORE_GIT_FILE_H
#define HS_STORE_GIT_FILE_H

#include "base/file.h"

/* Whether it has that form. A revision alone, an absolute path and C:\path do not. */
bool hs_git_file_is_named(const char *name);
/* Reads it from the repository around the working folder. Its path is `name`. */
bool hs_git_file_read(hs_file *out, hs_arena *arena, const char *name, hs_error *error);

#endif
