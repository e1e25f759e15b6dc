/* The state of a build whose runtime is Android, for the readers that need its code. */
#ifndef HS_RUNTIMES_ANDROID_BUILD_H
#define HS_RUNTIMES_ANDROID_BUILD_H

#include "formats/art/count.h"
#include "runtimes/android/android.h"

typedef struct hs_android_build {
    hs_dex_sources sources;
    hs_app app;
    hs_mapping mapping;
    hs_symbols symbols;
    hs_art_profile adopted;  /* binary profiles are united by index, and named only once */
    hs_art_counter *counter; /* of those profiles; NULL if there is no tally */
} hs_android_build;

/* NULL unless the build has an app, and that is Android's. */
static inline hs_android_build *hs_android_build_of(const hs_build *build)
{
    return build->runtime == &hs_android_runtime ? build->state : NULL;
}

/* Whether the build has an app, with every dex file that the profile names. */
bool hs_android_is_of_build(const hs_art_profile *profile, const hs_build *build);

/* Fails for a file that cannot be read without the app's dex files. `cause` follows the file's
 * name. */
bool hs_android_require_app(const hs_reading *reading, const char *cause, hs_error *error);

#endif
