/* Whether two builds are of one app. Apps share libraries, so another app's code would seem to
 * match, and the flavors of one app may have any ids. */
#ifndef HS_RUNTIMES_ANDROID_SAME_APP_H
#define HS_RUNTIMES_ANDROID_SAME_APP_H

#include "base/text.h"

typedef struct hs_outlined_app {
    const char *id; /* its applicationId; NULL or empty if it is not known */
    hs_bytes outline;
} hs_outlined_app;

/* True also if an id is unknown, or an outline is damaged, which matching then reports. */
bool hs_android_is_same_app(hs_outlined_app old, hs_outlined_app new);

#endif
