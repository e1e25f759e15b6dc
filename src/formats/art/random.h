/* Profiles of random methods and classes, for testing a compiler. */
#ifndef HS_FORMATS_ART_RANDOM_H
#define HS_FORMATS_ART_RANDOM_H

#include "formats/art/profile.h"
#include "formats/dex/app.h"

typedef struct hs_art_random_options {
    uint32_t method_percent, class_percent; /* up to 100 */
    uint32_t seed;
    uint32_t dex_count; /* with no app */
} hs_art_random_options;

/* Both add to an empty profile of version 015. With an app, a key is the whole location. */
bool hs_art_randomise(hs_art_profile *profile, const hs_art_random_options *options,
                      hs_error *error);
bool hs_art_randomise_app(hs_art_profile *profile, const hs_app *app,
                          const hs_art_random_options *options, hs_error *error);

#endif
