/* Saying which settings of an update can have no effect. */
#ifndef HS_COMMANDS_UPDATE_IDLE_SETTINGS_H
#define HS_COMMANDS_UPDATE_IDLE_SETTINGS_H

#include "engine/inputs.h"
#include "engine/target.h"

/* `fresh` has been listed. */
void hs_tell_idle_settings(const hs_target *target, const hs_inputs *fresh);

/* The same once the fresh profiles are read, whose names show what a pattern can match. */
void hs_tell_idle_patterns(const hs_build *build, const hs_profile *fresh);

#endif
