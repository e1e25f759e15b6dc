/* Holding a package's profile to what androidx.profileinstaller and ART demand. */
#ifndef HS_COMMANDS_CHECK_ANDROID_EMBEDDED_H
#define HS_COMMANDS_CHECK_ANDROID_EMBEDDED_H

#include "commands/check/checked.h"

/* `package` is one of the build's apps. False if it has no profile; *is_sound says whether the
 * profile can be read, and is of this build. Its being empty is an error if it `needs_entries`. */
bool hs_check_embedded(bool *is_sound, hs_checked_profile *checked, const hs_file *package,
                       bool needs_entries);

#endif
