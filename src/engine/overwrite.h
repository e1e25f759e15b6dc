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
} hs_overwrite;

hs_overwrite hs_overwrite_new(hs_arena *arena);
/* Adds a target's build and its --reference. */
void hs_overwrite_add(hs_overwrite *read, const hs_build *build);
/* Fails with HS_USAGE if an output of the target would replace what was read. It also tries those
 * that only another verdict would write, so that the fault shows in the first run. */
bool hs_overwrite_check_products(const hs_overwrite *read, const hs_build *build,
                                 const hs_products *products, hs_error *error);

/* The same for a job that unites its inputs in `output`. That may take the place of an input whose
 * format `is_held_whole` by it. */
bool hs_overwrite_check_union(const hs_inputs *inputs, const hs_build *build, const char *output,
                              bool (*is_held_whole)(const hs_reader *), hs_error *error);

#endif
