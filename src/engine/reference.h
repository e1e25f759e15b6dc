/* The reference that a job starts from, as it was published and as it binds to this build. */
#ifndef HS_ENGINE_REFERENCE_H
#define HS_ENGINE_REFERENCE_H

#include "engine/runtime.h"
#include "profile/verdict.h"
#include "store/record.h"

typedef struct hs_reference {
    hs_profile published; /* what methods.txt lists */
    hs_profile bound;     /* the same entries under their current names, each with its presence */
    hs_profile pending;   /* bound */
    /* Only for a checked-in file: */
    hs_file file;
    hs_profile by_wildcards; /* what its wildcard rules match in this build */
    bool
        has_open_wildcards; /* there is no app to expand them, so only the file is the whole list */
    bool is_startup;
} hs_reference;

static inline bool hs_reference_lists_any(const hs_reference *reference)
{
    return reference->published.entries.count || reference->has_open_wildcards;
}

hs_reference hs_reference_empty(hs_arena *arena);
/* From lists that have been carried to the build. `name` says where they are from. */
bool hs_reference_of_listing(hs_reference *out, hs_build *build, hs_listing listing,
                             const char *name, hs_error *error);

/* `record` is NULL, or has been carried to the build. A record sets the build's runtime. */
bool hs_reference_of_record(hs_reference *out, hs_build *build, const hs_record *record,
                            hs_error *error);
/* The same for its startup list. Call it second. */
bool hs_reference_of_startup(hs_reference *out, hs_build *build, const hs_record *record,
                             hs_error *error);

/* The pending entries that hold code of listed ones. */
hs_profile hs_reference_list_parts(const hs_reference *reference);
/* Adds those to `bound`. The thresholds count them as new, but a build need not wait for them. */
void hs_reference_take_in_parts(hs_reference *reference);

/* Adds what `bound` cannot tell: the entries that were carried, and those with no current name.
 * Returns those that it counted, under their published names. */
hs_profile hs_reference_count_carried(hs_change changes[HS_KIND_COUNT],
                                      const hs_reference *reference);
/* In `published` and `bound`, resets the age of the entries that `held` has, and adds one to that
 * of the others. */
void hs_reference_age(hs_reference *reference, const hs_profile *held);

#endif
