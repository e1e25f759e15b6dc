/* The target's reference, as the checks compare with it. */
#ifndef HS_COMMANDS_CHECK_REFERENCE_H
#define HS_COMMANDS_CHECK_REFERENCE_H

#include "engine/reference.h"
#include "engine/target.h"

typedef struct hs_check_reference {
    const char *name; /* for messages; NULL if the target has none */
    hs_reference list;
    const hs_record *record; /* NULL for a file */
} hs_check_reference;

/* Reads the `reference` file or the base record, and binds it. If it `carries`, a record's entries
 * get their names in this build first. */
bool hs_check_find_reference(hs_check_reference *out, hs_build *build, hs_stores *stores,
                             bool carries, hs_error *error);
/* The startup list that is kept with it, bound. It is empty if there is none that can be read. */
hs_profile hs_check_find_startup_list(const char **name, const hs_check_reference *reference,
                                      hs_build *build);

#endif
