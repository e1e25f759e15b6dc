/* The reference of a target as a job that records nothing finds it: what `export` writes. */
#ifndef HS_ENGINE_FOUND_H
#define HS_ENGINE_FOUND_H

#include "engine/base_record.h"
#include "engine/reference.h"

typedef struct hs_found {
    hs_base base;
    const hs_record *record; /* the base's records, carried and united; NULL for none */
    hs_reference reference;  /* empty if there is no record and no --reference */
    hs_reference startup;    /* empty if the record has no startup list */
} hs_found;

/* Opens *build from the settings, and reads the --reference file or else the store. */
bool hs_found_read(hs_found *out, hs_build *build, hs_arena *arena, const hs_settings *settings,
                   hs_error *error);

#endif
