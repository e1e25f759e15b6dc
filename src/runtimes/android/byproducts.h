/* Folders that hold more than profiles: Macrobenchmark's output, and an app's splits. */
#ifndef HS_RUNTIMES_ANDROID_BYPRODUCTS_H
#define HS_RUNTIMES_ANDROID_BYPRODUCTS_H

#include "base/text.h"

/* By its content, or else by its name. */
bool hs_android_may_be_profile(const char *path);

/* The runtime's `find_byproducts`. */
void hs_android_find_byproducts(const char **kinds, hs_arena *arena, const char *folder,
                                const hs_strings *names);

#endif
