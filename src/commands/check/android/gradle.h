/* Where the Android Gradle plugin looks for rules, and where it puts what it builds. */
#ifndef HS_COMMANDS_CHECK_ANDROID_GRADLE_H
#define HS_COMMANDS_CHECK_ANDROID_GRADLE_H

#include "base/text.h"

/* Whether a file at that path is meant for it. */
bool hs_check_is_gradle_path(const char *path);
/* Whether it is, but is not read: outside the folders of rules, only the baseline-prof.txt beside
 * the main manifest is. */
bool hs_check_is_misplaced_path(const char *path);
/* Whether it is where androidx.baselineprofile writes a recording. */
bool hs_check_is_generated_path(const char *path);
/* Whether it is in a folder whose every file the plugin may parse as rules, and is no .txt. */
bool hs_check_is_stray_path(const char *path);
/* Whether a search for such files should enter the folder `name` in `folder`. It stays out of what
 * a build made, and out of a source set's code and resources. */
bool hs_check_may_lead_to_rules(const char *folder, hs_text name);

/* For an APK or bundle that is missing from its variant's folder, the name of one that is there.
 * NULL if the variant is not built, or the path is no such folder's. */
const char *hs_check_find_built_instead(hs_arena *arena, const char *app);

#endif
