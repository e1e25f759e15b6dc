/* The command line of the aprofutil drop-in. */
#ifndef HS_COMPAT_APROFUTIL_COMMAND_H
#define HS_COMPAT_APROFUTIL_COMMAND_H

#include "engine/command_line.h"

extern const hs_command hs_aprofutil_command;

#endif
