/* Uniting profiles of any kind, and writing them in another format. */
#ifndef HS_COMMANDS_CONVERT_H
#define HS_COMMANDS_CONVERT_H

#include "engine/settings.h"

/* Whatever the result lacks of the inputs is told on standard error. */
bool hs_convert(hs_arena *arena, const hs_settings *settings, const hs_strings *paths,
                const char *format, const char *output, hs_error *error);

#endif
