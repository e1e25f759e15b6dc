/* What any supported file holds. */
#ifndef HS_COMMANDS_SHOW_H
#define HS_COMMANDS_SHOW_H

#include "base/json.h"
#include "engine/settings.h"

/* An object of facts, which belongs to the arena. Its "kind" says in words what the file is. */
bool hs_show(json_t **out, hs_arena *arena, const hs_settings *settings, const char *path,
             hs_error *error);

#endif
