/* The jobs of Android's profgen. A failure of HS_FINDINGS means that the rules have errors. */
#ifndef HS_COMPAT_PROFGEN_PROFGEN_H
#define HS_COMPAT_PROFGEN_PROFGEN_H

#include "formats/art/profile.h"

/* The paths that a job does not take, or that may be left out, are NULL. */
typedef struct hs_profgen {
    hs_arena *arena;
    const char *profile; /* rules, except for a dump */
    const char *apk, *mapping;
    hs_strings programs; /* JARs, and class files as FOLDER:PATH */
    const char *output, *metadata_output;
    hs_art_version version;
} hs_profgen;

bool hs_profgen_validate(const hs_profgen *job, hs_error *error);
bool hs_profgen_compile(const hs_profgen *job, hs_error *error);
/* What compiling would put in the profile, as rules on standard output. */
bool hs_profgen_print(const hs_profgen *job, hs_error *error);
bool hs_profgen_dump(const hs_profgen *job, hs_error *error);
bool hs_profgen_expand(const hs_profgen *job, hs_error *error);
bool hs_profgen_extract(const hs_profgen *job, hs_error *error);

#endif
