/* Counting entries by package or namespace. */
#ifndef HS_ENGINE_GROUPS_H
#define HS_ENGINE_GROUPS_H

#include "engine/runtime.h"

/* A new array of {"name", "methods"}: the `most` groups with the most methods, largest first. */
json_t *hs_groups_describe(const hs_profile *profile, const hs_runtime *runtime, size_t most);
/* Appends such an array as `a.b 120, a.c 40`. */
void hs_groups_write(hs_buffer *out, const json_t *groups, size_t most);

#endif
