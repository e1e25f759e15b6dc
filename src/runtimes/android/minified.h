/* Minified apps: a bundle's own mapping, and profiles that have the short names. */
#ifndef HS_RUNTIMES_ANDROID_MINIFIED_H
#define HS_RUNTIMES_ANDROID_MINIFIED_H

#include "formats/dex/package.h"
#include "runtimes/android/build.h"

extern const hs_minifier hs_android_minifier;

/* Finds the mapping in a bundle. False if these are the dex files of anything else, or it has none.
 */
bool hs_android_find_own_mapping(hs_zip_entry *out, const hs_dex_sources *sources);

/* Opens the symbols of a loaded app: with --mapping, or else with the bundle's own. */
bool hs_android_open_symbols(hs_android_build *android, hs_build *build, hs_error *error);

#endif
