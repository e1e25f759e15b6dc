/* `hotset sync`: making a store and a shared one hold the same records. */
#ifndef HS_COMMANDS_SYNC_H
#define HS_COMMANDS_SYNC_H

#include "base/json.h"
#include "engine/config.h"
#include "engine/place.h"

/* Opens the targets' stores into places->stores. It is HS_USAGE if they have none. */
bool hs_sync_open_stores(hs_places *places, const hs_targets *targets, hs_error *error);

/* `remote` is a git remote or URL, NULL for origin; for a folder store it is another folder.
 * *out is what --json prints. */
bool hs_sync(json_t **out, hs_arena *arena, const hs_targets *targets, const char *remote,
             bool sends, hs_error *error);

#endif
