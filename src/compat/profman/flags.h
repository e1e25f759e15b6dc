/* profman's flags, as they are typed. */
#ifndef HS_COMPAT_PROFMAN_FLAGS_H
#define HS_COMPAT_PROFMAN_FLAGS_H

#include "compat/profman/profman.h"
#include "engine/option.h"

/* The flags that need no further reading go straight into `job`. A number that is not given is
 * HS_NONE, and a text NULL. */
typedef struct hs_profman_flags {
    hs_profman job;
    const char *android;
    bool dumps, dumps_rules, makes_boot_image, updates_keys;
    hs_strings profiles, profile_descriptors, apks, apk_descriptors, special_packages;
    const char *reference, *type, *upgrades_startup, *appends_uses;
    uint32_t reference_descriptor, dump_descriptor;
} hs_profman_flags;

extern const hs_option hs_profman_options[];

/* Fills in out->job. Its `android` is set even after a failure. */
bool hs_profman_parse(hs_profman_flags *out, hs_arena *arena, const hs_strings *arguments,
                      hs_error *error);

#endif
