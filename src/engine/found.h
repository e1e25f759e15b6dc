/* The reference of a target as a job that records nothing finds it: what `export` writes. */
#ifndef HS_ENGINE_FOUND_H
#define HS_ENGINE_FOUND_H

#include "engine/base_record.h"
#include "engine/reference.h"

typedef struct hs_found {
    hs_base base;
    const hs_record *record; /* the base's records, carried and united; NULL for none */
    hs_reference reference;  /* empty if there is no record and no --reference */
    hs_reference startup;    /* empty if the target has no startup list */
} hs_found;

/* Whether --names current is given, and no app to tell the names. */
bool hs_found_takes_last_names(const hs_settings *settings);

/* Opens *build from the settings, and reads the --reference file or else the store. */
bool hs_found_read(hs_found *out, hs_build *build, hs_arena *arena, const hs_settings *settings,
                   hs_error *error);

/* What a command that writes it tells its user. */
typedef struct hs_found_facts {
    bool has_reference;
    const char *revision; /* of the record; NULL if there is none */
    size_t lost;          /* entries left out, since the app no longer has them */
    size_t carried;       /* entries that are written under another name */
    hs_placements adopted;
} hs_found_facts;

/* `present` is what is written of the bound reference. */
hs_found_facts hs_found_describe(const hs_found *found, const hs_profile *present);

#endif
