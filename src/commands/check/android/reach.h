/* Whether a library's rules have reached the profile that an app embeds. */
#ifndef HS_COMMANDS_CHECK_ANDROID_REACH_H
#define HS_COMMANDS_CHECK_ANDROID_REACH_H

#include "commands/check/checked.h"

/* `app` has the embedded profile, or an empty one. `file` is the library. */
void hs_check_reach(const hs_checked_profile *app, const hs_file *file);

#endif
