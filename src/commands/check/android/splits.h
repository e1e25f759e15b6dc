/* A folder of split APKs among the files to check. It counts as one file, the app. */
#ifndef HS_COMMANDS_CHECK_ANDROID_SPLITS_H
#define HS_COMMANDS_CHECK_ANDROID_SPLITS_H

#include "base/file.h"

/* If `path` is such a folder, the paths to check: its own, and those of any .txt files in it. What
 * else a device keeps beside the APKs is no rules. Otherwise none. */
hs_strings hs_check_list_splits(hs_arena *arena, const char *path);
/* Reads a file, or such a folder. */
bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error);

#endif
