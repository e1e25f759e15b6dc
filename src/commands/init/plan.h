/* The targets that a project's first hotset.yaml gets. */
#ifndef HS_COMMANDS_INIT_PLAN_H
#define HS_COMMANDS_INIT_PLAN_H

#include "commands/init/profiles.h"
#include "commands/init/variant.h"
#include "engine/settings.h"

typedef struct hs_planned_target {
    hs_settings settings;    /* those to write, and zero for the rest. `fresh` is never empty */
    const hs_module *module; /* with `variant`, what it was found in */
    const char *variant;
    hs_variant_build build;
    hs_place_kind kind; /* of `fresh`, where that was found */
    bool has_wildcards;
    const char *checked_in; /* a baseline-prof.txt that could be its reference; may be NULL */
} hs_planned_target;

typedef HS_LIST(hs_planned_target) hs_plan;

/* At least one target. `given` has the flags, and is zero otherwise. What is found and left out is
 * said in notes. */
hs_plan hs_plan_make(hs_arena *arena, const hs_settings *given);

#endif
