/* Where the Android Gradle plugin looks for rules. */
#ifndef HS_COMMANDS_CHECK_ANDROID_GRADLE_H
#define HS_COMMANDS_CHECK_ANDROID_GRADLE_H

#include "base/text.h"

/* Whether it takes rules from a file at that path. */
bool hs_check_is_gradle_path(const char *path);
/* Whether it is where androidx.baselineprofile writes a recording. */
bool hs_check_is_generated_path(const char *path);
/* Whether it is in a folder whose every file the plugin may parse as rules, and is no .txt. */
bool hs_check_is_stray_path(const char *path);
/* Whether a search for such files should enter the folder `name` in `folder`. It stays out of what
 * a build made, and out of a source set's code and resources. */
bool hs_check_may_lead_to_rules(const char *folder, hs_text name);

#endif
