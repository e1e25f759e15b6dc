/* Counting methods by package or namespace. */
#ifndef HS_ENGINE_GROUPS_H
#define HS_ENGINE_GROUPS_H

#include "base/names.h"
#include "engine/runtime.h"

typedef struct hs_group {
    hs_text name; /* UTF-8; empty for no package */
    uint64_t methods;
} hs_group;

typedef HS_LIST(hs_group) hs_groups;

/* Numbers the groups of entries from 0, as it meets them. The entries' names must outlast it. */
typedef struct hs_grouper {
    const hs_runtime *runtime;
    hs_names names; /* of the groups */
    hs_buffer scratch;
    hs_text last_prefix; /* a type's methods follow one another, so few names have to be split */
    uint32_t last_number;
} hs_grouper;

hs_grouper hs_grouper_new(hs_arena *arena, const hs_runtime *runtime);
uint32_t hs_grouper_number(hs_grouper *grouper, const hs_entry *entry);

/* The `most` groups with the most methods, largest first. */
hs_groups hs_groups_count(hs_arena *arena, const hs_profile *profile, const hs_runtime *runtime,
                          size_t most);
/* A new array of {"name", "methods"}. */
json_t *hs_groups_to_json(const hs_groups *groups);
/* The names point into the array. */
hs_groups hs_groups_from_json(hs_arena *arena, const json_t *array);

#endif
