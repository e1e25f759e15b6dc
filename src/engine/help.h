/* The text of --help, made from a command's own tables. */
#ifndef HS_ENGINE_HELP_H
#define HS_ENGINE_HELP_H

#include "engine/command.h"

/* Such as "-o, --output FILE". */
const char *hs_help_flag_form(hs_arena *arena, const hs_option *option);

void hs_help_write(hs_buffer *out, const hs_command *command, const char *name,
                   const hs_option_list *flags);

#endif
