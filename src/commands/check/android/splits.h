/* A folder of split APKs among the files to check. It counts as one file, the app. */
#ifndef HS_COMMANDS_CHECK_ANDROID_SPLITS_H
#define HS_COMMANDS_CHECK_ANDROID_SPLITS_H

#include "base/file.h"

bool hs_check_is_split_folder(hs_arena *arena, const char *path);
/* Reads a file, or such a folder. */
bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error);

#endif
