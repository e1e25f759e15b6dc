/* Telling Android's apps and libraries from the other files to check. */
#ifndef HS_COMMANDS_CHECK_ANDROID_KINDS_H
#define HS_COMMANDS_CHECK_ANDROID_KINDS_H

#include "base/file.h"

/* Whether it is an archive with dex files: an APK, a set of them or a bundle. */
bool hs_check_is_package(hs_arena *arena, const hs_file *file);
/* Whether it is an AAR, or a JAR of class files. */
bool hs_check_is_library(hs_arena *arena, const hs_file *file);
/* A folder of split APKs counts as one file, the app. */
bool hs_check_is_split_folder(hs_arena *arena, const char *path);
/* Reads a file, or such a folder. */
bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error);

#endif
