/* What would bring a package's profile to ART, on each API level. */
#ifndef HS_COMMANDS_CHECK_ANDROID_INSTALLATION_H
#define HS_COMMANDS_CHECK_ANDROID_INSTALLATION_H

#include "commands/check/android/dm.h"
#include "commands/check/android/embedded.h"

/* Tells that, and warns if the package embeds a profile and does not run ProfileInstaller.
 * `package` is one of the build's apps. */
void hs_check_installation(const hs_checked_profile *checked, const hs_file *package,
                           const hs_embedded *embedded, hs_dm_versions dms);

#endif
