/* `hotset sync`: making a store and a shared one hold the same records. */
#ifndef HS_COMMANDS_SYNC_H
#define HS_COMMANDS_SYNC_H

#include "base/json.h"
#include "engine/config.h"

/* `remote` is a git remote or URL, NULL for origin; for a folder store it is another folder.
 * *out is what --json prints. */
bool hs_sync(json_t **out, hs_arena *arena, const hs_settings_list *targets, const char *remote,
             bool sends, hs_error *error);

#endif
