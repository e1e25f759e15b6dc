/* Folders that hold more than profiles: Macrobenchmark's output, and an app's splits. */
#ifndef HS_RUNTIMES_ANDROID_BYPRODUCTS_H
#define HS_RUNTIMES_ANDROID_BYPRODUCTS_H

#include "base/text.h"

/* The runtime's `find_byproducts`. */
void hs_android_find_byproducts(const char **kinds, hs_arena *arena, const char *folder,
                                const hs_strings *names);

#endif
