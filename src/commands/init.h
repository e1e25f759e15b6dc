/* A project's first hotset.yaml. */
#ifndef HS_COMMANDS_INIT_H
#define HS_COMMANDS_INIT_H

#include "engine/settings.h"

/* Writes one in the working folder, with the settings' target and paths. Where they name no app
 * or profile, it has those that Gradle's usual places hold. Only `force` replaces a file. */
bool hs_init(hs_arena *arena, const hs_settings *settings, hs_error *error);

#endif
