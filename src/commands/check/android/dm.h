/* The .dm files that are installed with an app's APKs. The package manager pairs NAME.dm with
 * NAME.apk, and ART reads the entry primary.prof. */
#ifndef HS_COMMANDS_CHECK_ANDROID_DM_H
#define HS_COMMANDS_CHECK_ANDROID_DM_H

#include "commands/check/checker.h"

/* The profiles that .dm files bring for the base APK. */
typedef struct hs_dm_versions {
    bool has_010, has_015;
} hs_dm_versions;

/* By its name or by its content, since either may be wrong. */
bool hs_check_is_dm(hs_arena *arena, const hs_file *file);
bool hs_check_dm_is_for(const char *dm, const char *apk);

/* For one that is named as a FILE: checks its name and those of its entries. `apks` are the paths
 * of the packages that are checked with it. */
void hs_check_named_dm(const hs_checked_profile *checked, const hs_file *dm, hs_strings apks);

/* Checks that each .dm for an APK of the build holds that APK's profile. It takes those of `files`,
 * and all in a folder that stands for the app. `are_read` says that those of `files` are also read
 * as profiles of this build, which reports what is wrong with their content. */
hs_dm_versions hs_check_dms(const hs_checked_profile *checked, const hs_check_files *files,
                            bool are_read);

#endif
