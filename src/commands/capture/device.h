/* Getting an app's profile off a device, by the steps of Macrobenchmark's BaselineProfiles.kt,
 * MacrobenchmarkScope.kt and ProfileInstallBroadcast.kt. */
#ifndef HS_COMMANDS_CAPTURE_DEVICE_H
#define HS_COMMANDS_CAPTURE_DEVICE_H

#include "commands/capture/adb.h"

/* Has a running app save its profile after `wait_seconds`, and gives that as rules, with the names
 * of the dex files. It fails if there are none. `package` must be safe in a shell. */
bool hs_device_take_rules(hs_text *out, const hs_adb *adb, const char *package,
                          uint32_t wait_seconds, hs_error *error);

#endif
