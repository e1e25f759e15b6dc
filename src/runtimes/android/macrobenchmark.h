/* The folder that a Macrobenchmark run leaves, which holds more than profiles. */
#ifndef HS_RUNTIMES_ANDROID_MACROBENCHMARK_H
#define HS_RUNTIMES_ANDROID_MACROBENCHMARK_H

#include "base/text.h"

/* The folders in a module's build/outputs that the Android Gradle plugin copies a device's files
 * to, up to a NULL. */
extern const char *const hs_macrobenchmark_folders[];

/* Whether it is a name such as Startup_generate-baseline-prof.txt, with or without a timestamp. */
bool hs_macrobenchmark_is_profile_name(const char *name);

/* The runtime's `find_byproducts`. */
void hs_macrobenchmark_find_byproducts(const char **kinds, hs_arena *arena, const char *folder,
                                       const hs_strings *names);

#endif
