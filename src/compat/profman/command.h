/* The command line of the profman drop-in. */
#ifndef HS_COMPAT_PROFMAN_COMMAND_H
#define HS_COMPAT_PROFMAN_COMMAND_H

#include "engine/command_line.h"

extern const hs_command hs_profman_command;

#endif
