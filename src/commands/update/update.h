/* The main job. */
#ifndef HS_COMMANDS_UPDATE_UPDATE_H
#define HS_COMMANDS_UPDATE_UPDATE_H

#include "engine/config.h"
#include "engine/decision.h"

typedef struct hs_updated {
    const hs_decision *decision;
    bool is_repeat;
    bool is_recorded;
    hs_strings written; /* the outputs that changed */
} hs_updated;

/* Decides for every target before it writes for any. *out has a result for each. */
bool hs_update(hs_updated **out, hs_arena *arena, const hs_settings_list *targets, hs_error *error);

#endif
