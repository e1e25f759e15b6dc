/* An app as a folder of split APKs, as `adb pull` and `bundletool extract-apks` leave it. */
#ifndef HS_RUNTIMES_ANDROID_SPLITS_H
#define HS_RUNTIMES_ANDROID_SPLITS_H

#include "engine/runtime.h"
#include "formats/dex/package.h"

extern const hs_app_folder hs_android_split_folder;

/* Fails if a folder has brought two whole apps, such as two flavors, and not the parts of one. */
bool hs_android_check_splits(const hs_build *build, const hs_dex_sources *sources, hs_error *error);

/* Whether it is such as base-master_2.apk, and base-master.apk is beside it with the same code. */
bool hs_android_is_later_variant(const char *path);

/* For where a folder may also be one of profiles. */
bool hs_android_are_names_of_splits(const hs_strings *names);
bool hs_android_is_split_folder(hs_arena *arena, const char *path);
/* As hs_file_read. For a folder, it reads the base APK, which has the app's profile, and gives it
 * the folder's path. */
bool hs_android_read_file_or_splits(hs_file *out, hs_arena *arena, const char *path,
                                    hs_error *error);

#endif
