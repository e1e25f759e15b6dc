/* The main job. */
#ifndef HS_COMMANDS_UPDATE_UPDATE_H
#define HS_COMMANDS_UPDATE_UPDATE_H

#include "engine/config.h"
#include "engine/decision.h"

typedef struct hs_updated {
    const hs_decision *decision;
    bool is_repeat;
    bool is_recorded;
    hs_strings written; /* the outputs that change */
} hs_updated;

/* Gets a result for each target, when the results are final and nothing has been changed yet. If
 * it fails, nothing is. */
typedef bool hs_update_teller(void *context, const hs_updated *results, hs_error *error);

/* Decides for every target before it writes for any. */
bool hs_update(hs_arena *arena, const hs_settings_list *targets, hs_update_teller *tell,
               void *context, hs_error *error);

#endif
