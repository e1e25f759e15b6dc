/* No output replaces an input, unless it holds all that the input did. */
#ifndef HS_ENGINE_OVERWRITE_H
#define HS_ENGINE_OVERWRITE_H

#include "base/spared.h"
#include "engine/inputs.h"
#include "engine/products.h"

/* What the targets of one run of `update` or `export` have read. */
typedef struct hs_overwrite {
    hs_spared builds;
    hs_spared profiles; /* a target may rewrite the one that is its own --reference */
    hs_spared found;    /* in the folders of the one target that is being checked */
} hs_overwrite;

hs_overwrite hs_overwrite_new(hs_arena *arena);
/* Adds a target's build and its --reference. */
void hs_overwrite_add(hs_overwrite *read, const hs_build *build);
/* Fails with HS_USAGE if an output of the target would replace what was read. It also tries those
 * that only another verdict would write, so that the fault shows in the first run. */
bool hs_overwrite_check_products(hs_overwrite *read, const hs_build *build,
                                 const hs_products *products, hs_error *error);

/* The same for a job that unites its inputs in `output`. If what it writes `can_hold_it`, the file
 * that is there may be one of the inputs, unless it was skipped. */
bool hs_overwrite_check_union(const hs_inputs *inputs, const hs_build *build, const char *output,
                              bool can_hold_it, hs_error *error);
/* Fails with HS_USAGE if the path is in a record of a folder store. `store` may be NULL. */
bool hs_overwrite_check_store(hs_arena *arena, const char *path, const char *store,
                              hs_error *error);

/* Whether another profile can hold all that the file does. A recording, a tally or an app holds
 * more than the profile that is read from it. */
bool hs_overwrite_is_plain_profile(hs_arena *arena, const char *path);

#endif
