/* A target's records along the history. */
#ifndef HS_COMMANDS_LOG_H
#define HS_COMMANDS_LOG_H

#include "base/json.h"
#include "engine/settings.h"

/* {"schema", "target", "records"}, newest first; it belongs to the arena. With `takes_all`, or
 * where there is no history, every record is listed, in the order in which they were written. */
bool hs_list_records(json_t **out, hs_arena *arena, const hs_settings *settings, bool takes_all,
                     hs_error *error);

#endif
