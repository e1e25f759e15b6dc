/* The command line of the profgen drop-in. */
#ifndef HS_COMPAT_PROFGEN_COMMAND_H
#define HS_COMPAT_PROFGEN_COMMAND_H

#include "engine/command_line.h"

extern const hs_command hs_profgen_command;

#endif
