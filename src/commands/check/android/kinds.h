/* Telling Android's apps and libraries from the other files to check. */
#ifndef HS_COMMANDS_CHECK_ANDROID_KINDS_H
#define HS_COMMANDS_CHECK_ANDROID_KINDS_H

#include "engine/runtime.h"

/* Whether it is an archive with dex files: an APK, a set of them or a bundle. */
bool hs_check_is_package(hs_arena *arena, const hs_file *file);
/* Whether it is an AAR, or a JAR of class files. */
bool hs_check_is_library(hs_arena *arena, const hs_file *file);
/* Whether it is an APK whose manifest says that it is a split. It may have no code. */
bool hs_check_is_split(hs_arena *arena, const hs_file *file);
/* Whether it is a Perfetto trace or a method trace. */
bool hs_check_is_trace(const hs_file *file);
/* A folder of split APKs counts as one file, the app. */
bool hs_check_is_split_folder(hs_arena *arena, const char *path);
/* Reads a file, or such a folder. */
bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error);

/* Whether a dex file's source, which in a set of APKs is called SET!/ENTRY, is from that file. */
bool hs_check_is_part_of(const char *source, const char *path);
/* Of an Android build's apps, the one that holds the base APK or module. */
const hs_file *hs_check_base_of(const hs_build *build);
/* Whether one of an Android build's apps can be installed by itself, as no split or JAR can. */
bool hs_check_is_whole_app(const hs_build *build, const hs_file *app);
/* False for a build that is not Android's. */
bool hs_check_is_base_of(const hs_build *build, const char *path);

#endif
