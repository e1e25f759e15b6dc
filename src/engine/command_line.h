/* Parsing a command's arguments, and running it. */
#ifndef HS_ENGINE_COMMAND_LINE_H
#define HS_ENGINE_COMMAND_LINE_H

#include "engine/command.h"
#include "engine/config.h"

/* Its own options, then its settings, then --config. */
hs_option_list hs_command_list_flags(hs_arena *arena, const hs_command *command);

/* The named targets of hotset.yaml, or all for no names, with the call's flags laid over each. */
bool hs_call_targets(hs_settings_list *out, const hs_call *call, const hs_strings *names,
                     hs_error *error);
/* The same for a command that takes one target. `name` may be NULL. */
bool hs_call_target(hs_settings *out, const hs_call *call, const char *name, hs_error *error);
/* The first, or NULL. */
const char *hs_call_operand(const hs_call *call);

/* Prints and empties `out`, for a command whose output has no bound. */
bool hs_call_flush(hs_call *call, hs_error *error);

/* Finds the command that the arguments name below `command`, and runs it. `name` is how the
 * command was called. Returns the exit code. */
int hs_command_run(const hs_command *command, hs_arena *arena, const char *name,
                   const hs_strings *arguments);

#endif
