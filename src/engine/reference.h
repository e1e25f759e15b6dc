/* The reference that a job starts from, as it was published and as it binds to this build. */
#ifndef HS_ENGINE_REFERENCE_H
#define HS_ENGINE_REFERENCE_H

#include "engine/runtime.h"
#include "store/record.h"

typedef struct hs_reference {
    hs_profile published; /* what methods.txt lists */
    hs_profile bound;     /* the same entries, each with its presence */
    hs_profile pending;   /* bound */
} hs_reference;

/* `record` may be NULL. Settles the build's runtime if there is one. */
bool hs_reference_of_record(hs_reference *out, hs_build *build, const hs_record *record,
                            hs_error *error);
/* From an opened profile file, which may be empty. */
bool hs_reference_of_file(hs_reference *out, hs_build *build, const hs_file *file, hs_error *error);

#endif
