/* The profile as it was before the change that a run is for. A decision's numbers add up from the
 * last compile, so the run's own effect is measured against this. */
#ifndef HS_COMMANDS_UPDATE_PREVIOUS_H
#define HS_COMMANDS_UPDATE_PREVIOUS_H

#include "engine/base_record.h"
#include "engine/runtime.h"

typedef struct hs_previous {
    const char *revision; /* NULL for a --reference file */
    hs_profile entries;   /* listed or pending, under their names of then, each with its current */
    hs_profile stale;     /* those that the record had found stale, with the causes */
    hs_profile recorded;  /* what a recording would have added, which a skip has not kept */
    bool is_measured;     /* the entries have their sizes */
} hs_previous;

/* Carries the records that a run starts from, and unites them, as hs_carry_and_unite does. *out is
 * from the record of the revision's first parent, or else from the first of them. */
bool hs_previous_find(hs_previous *out, hs_record **united, hs_profile *changes,
                      const hs_records *bases, const hs_base *base, const hs_target *target,
                      hs_build *build, hs_error *error);

#endif
