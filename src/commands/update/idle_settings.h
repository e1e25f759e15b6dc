/* Saying which settings of an update can have no effect. */
#ifndef HS_COMMANDS_UPDATE_IDLE_SETTINGS_H
#define HS_COMMANDS_UPDATE_IDLE_SETTINGS_H

#include "engine/inputs.h"
#include "engine/target.h"

/* `fresh` has been listed. */
void hs_tell_idle_settings(const hs_target *target, const hs_inputs *fresh);

#endif
