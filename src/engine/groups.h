/* Counting methods by package or namespace. */
#ifndef HS_ENGINE_GROUPS_H
#define HS_ENGINE_GROUPS_H

#include "engine/runtime.h"

typedef struct hs_group {
    hs_text name; /* UTF-8; empty for no package */
    uint64_t methods;
} hs_group;

typedef HS_LIST(hs_group) hs_groups;

/* The `most` groups with the most methods, largest first. */
hs_groups hs_groups_count(hs_arena *arena, const hs_profile *profile, const hs_runtime *runtime,
                          size_t most);
/* A new array of {"name", "methods"}. */
json_t *hs_groups_to_json(const hs_groups *groups);
/* The names point into the array. */
hs_groups hs_groups_from_json(hs_arena *arena, const json_t *array);

#endif
