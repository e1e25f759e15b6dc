/* A project's first hotset.yaml. */
#ifndef HS_COMMANDS_INIT_INIT_H
#define HS_COMMANDS_INIT_INIT_H

#include "base/buffer.h"
#include "engine/settings.h"

/* Writes one in the working folder, and appends to `report` what it holds. `given` has the flags,
 * and is zero otherwise; the rest is looked for in a Gradle project's usual places. Only `force`
 * replaces a file. */
bool hs_init(hs_buffer *report, const hs_settings *given, hs_error *error);

#endif
