/* The folder that a Macrobenchmark run leaves, which holds more than profiles. */
#ifndef HS_RUNTIMES_ANDROID_MACROBENCHMARK_H
#define HS_RUNTIMES_ANDROID_MACROBENCHMARK_H

#include "base/text.h"

/* The folders in a module's build/outputs that the Android Gradle plugin copies a device's files
 * to, up to a NULL. */
extern const char *const hs_macrobenchmark_folders[];

/* Whether it is a name such as Startup_generate-baseline-prof.txt, with or without a timestamp. */
bool hs_macrobenchmark_is_profile_name(const char *name);

/* Whether it is one of those folders, or in one. */
bool hs_macrobenchmark_is_in_test_output(hs_arena *arena, const char *folder);
/* Whether a name is among them that no other tool gives. A pipeline may have copied the files. */
bool hs_macrobenchmark_has_telltale(const hs_strings *names);
/* A noun for a file that Macrobenchmark is known to leave beside its profiles, or else NULL. */
const char *hs_macrobenchmark_byproduct_kind(const char *folder, const char *name);

#endif
