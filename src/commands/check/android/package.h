/* Checking the profile that an APK, a set of them or a bundle embeds. */
#ifndef HS_COMMANDS_CHECK_ANDROID_PACKAGE_H
#define HS_COMMANDS_CHECK_ANDROID_PACKAGE_H

#include "commands/check/checker.h"

/* For a package among `files`. With `splits`, it is its own app. The libraries and .dm files among
 * them are held to it. */
bool hs_check_package(hs_checker *check, const hs_check_file *file, const hs_strings *splits,
                      const hs_check_files *files, hs_error *error);
/* For the packages that are given as --app. Beside rules, an app need not be the one that ships, so
 * it may lack a profile. With no files, each must have one, except splits, and those together are
 * what is checked. */
bool hs_check_apps(hs_checker *check, const hs_check_files *files, hs_error *error);

#endif
