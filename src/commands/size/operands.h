/* Telling the app from the profiles, where `size` is given both as files. */
#ifndef HS_COMMANDS_SIZE_OPERANDS_H
#define HS_COMMANDS_SIZE_OPERANDS_H

#include "base/text.h"

/* Moves the app among *paths, if there is one, to *apps, which is empty. A library with rules
 * stays, as a profile. It fails for several, which could be splits or different builds. */
bool hs_size_take_app(hs_strings *apps, hs_strings *paths, hs_arena *arena, hs_error *error);

#endif
