/* `hotset explain`: the history of the entries that a name stands for. */
#ifndef HS_COMMANDS_EXPLAIN_EXPLAIN_H
#define HS_COMMANDS_EXPLAIN_EXPLAIN_H

#include "base/json.h"
#include "engine/settings.h"

/* *out is what --json prints, with at most `most` matches; it belongs to the arena. */
bool hs_explain(json_t **out, hs_arena *arena, const hs_settings *settings, const char *name,
                size_t most, hs_error *error);
/* Appends it as a person reads it. */
void hs_explain_write(hs_buffer *out, const json_t *result);

#endif
