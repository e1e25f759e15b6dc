/* The state of a build whose runtime is ART, for the readers that need its code. */
#ifndef HS_RUNTIMES_ANDROID_ANDROID_H
#define HS_RUNTIMES_ANDROID_ANDROID_H

#include "engine/table.h"
#include "formats/art/archive.h"
#include "formats/art/profile.h"
#include "formats/dex/symbols.h"

typedef struct hs_art_build {
    hs_dex_sources sources;
    hs_app app;
    hs_mapping mapping;
    hs_symbols symbols;
    hs_art_profile adopted;          /* binary profiles are united by index, and named only once */
    const uint32_t ***tally_numbers; /* by dex file and method, for hs_art_count */
    hs_bytes outline;                /* empty until carrying needs it */
} hs_art_build;

extern const hs_writer hs_art_writers[];

/* NULL unless the build has an app, and that is Android's. */
static inline hs_art_build *hs_art_build_of(const hs_build *build)
{
    return build->runtime == &hs_art_runtime ? build->state : NULL;
}

/* Whether the build has an app, with every dex file that the profile names. */
bool hs_art_is_of_build(const hs_art_profile *profile, const hs_build *build);

/* Fails for a file that cannot be read without the app. `cause` follows the file's name. */
bool hs_art_require_app(const hs_reading *reading, const char *cause, hs_error *error);

/* Holds the entries of one adopted profile in the tally, which is the same in every call. */
void hs_art_count(hs_tally *tally, hs_art_build *art, const hs_art_profile *adopted);

/* The binary profile in a file: all of it, or an archive's entry, with the metadata beside that.
 * `out->name` is NULL if there is none. */
bool hs_art_unwrap(hs_art_embedded *out, hs_arena *arena, const hs_file *file, hs_error *error);

#endif
