/* The .dm files that are installed beside an app's APKs, and found by having their names. */
#ifndef HS_RUNTIMES_ANDROID_DM_H
#define HS_RUNTIMES_ANDROID_DM_H

#include "engine/products.h"

/* For each APK of the app, adds NAME.dm and api-28-30/NAME.dm in the --out folder, with the
 * part of `bound` that is in that APK. A path that an --emit has taken is left to that. */
bool hs_android_add_dm_files(hs_products *products, hs_build *build, const hs_profile *bound,
                             hs_error *error);

#endif
