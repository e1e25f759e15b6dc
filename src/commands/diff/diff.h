/* Comparing two profiles by what they mean. */
#ifndef HS_COMMANDS_DIFF_DIFF_H
#define HS_COMMANDS_DIFF_DIFF_H

#include "base/json.h"
#include "engine/settings.h"

/* Each of `a` and `b` is a file, a REV:path or a revision. The result, which docs/commands.md
 * describes, belongs to the arena. */
bool hs_diff(json_t **out, hs_arena *arena, const hs_settings *settings, const char *a,
             const char *b, hs_error *error);

#endif
