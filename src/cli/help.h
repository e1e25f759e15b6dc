/* The text of --help, made from a command's own tables. */
#ifndef HS_CLI_HELP_H
#define HS_CLI_HELP_H

#include "cli/command.h"

typedef HS_LIST(const hs_option *) hs_flags;

void hs_help_write(hs_buffer *out, const hs_command *command, const char *name,
                   const hs_flags *flags);

#endif
