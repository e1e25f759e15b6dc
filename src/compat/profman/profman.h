/* The jobs of Android's profman. Each prints its own messages and returns profman's exit code. */
#ifndef HS_COMPAT_PROFMAN_PROFMAN_H
#define HS_COMPAT_PROFMAN_PROFMAN_H

#include "base/handle.h"
#include "formats/art/boot_image.h"
#include "formats/art/random.h"
#include "profile/verdict.h"

typedef enum hs_profman_type { HS_PROFMAN_APP, HS_PROFMAN_BOOT, HS_PROFMAN_BPROF } hs_profman_type;

/* A command line that has been checked for its mode. */
typedef struct hs_profman {
    hs_arena *arena;
    unsigned android; /* the release whose behaviour it has, from 13 */
    hs_handles profiles, apks;
    hs_strings locations; /* none, or one for each APK */
    hs_handle reference;

    uint32_t percents[HS_KIND_COUNT]; /* for a merge, as are the next three */
    bool merges_boot, is_forced, is_forced_if_changed;

    hs_handle dump_output; /* if not standard output */
    const char *rules;
    hs_profman_type type;
    bool records_denylist;

    hs_boot_options boot;
    hs_strings denylists;
    const char *boot_output, *preloaded_output;

    hs_art_random_options random;
    const char *random_output;
} hs_profman;

int hs_profman_merge(const hs_profman *job);
int hs_profman_dump(const hs_profman *job);
int hs_profman_dump_rules(const hs_profman *job);
int hs_profman_create(const hs_profman *job);
int hs_profman_boot_image(const hs_profman *job);
int hs_profman_update_keys(const hs_profman *job);
int hs_profman_randomise(const hs_profman *job);

#endif
