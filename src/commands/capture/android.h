/* `capture --package`: the profile of an app on a device, saved as rules. */
#ifndef HS_COMMANDS_CAPTURE_ANDROID_H
#define HS_COMMANDS_CAPTURE_ANDROID_H

#include "commands/capture/adb.h"
#include "engine/settings.h"
#include "profile/profile.h"

/* With the settings' app and mapping, the rules have source names. */
bool hs_capture_package(hs_profile_size *out, const hs_adb *adb, const hs_settings *settings,
                        const char *package, uint32_t wait_seconds, const char *path,
                        hs_error *error);

#endif
