#include "engine/groups.h"

#include "base/sort.h"

hs_grouper hs_grouper_new(hs_arena *arena, const hs_runtime *runtime)
{
    return (hs_grouper){runtime, {arena}, {arena}};
}

uint32_t hs_grouper_number(hs_grouper *grouper, const hs_entry *entry)
{
    if (!grouper->last_prefix.size || !hs_text_starts(entry->name, grouper->last_prefix)) {
        hs_name_parts name = grouper->runtime->split_name(entry, &grouper->scratch);
        grouper->last_prefix = name.prefix;
        grouper->last_number = hs_names_add_copy(&grouper->names, name.group);
    }
    return grouper->last_number;
}

static int largest_first(const void *left, const void *right)
{
    const hs_group *a = left, *b = right;
    return a->methods != b->methods ? HS_ORDER(b->methods, a->methods)
                                    : hs_text_compare(a->name, b->name);
}

hs_groups hs_groups_count(hs_arena *arena, const hs_profile *profile, const hs_runtime *runtime,
                          size_t most)
{
    hs_arena *scratch = hs_arena_new();
    hs_grouper grouper = hs_grouper_new(scratch, runtime);
    hs_groups all = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        if (entry->kind != HS_METHOD)
            continue;
        uint32_t number = hs_grouper_number(&grouper, entry);
        if (number >= all.count)
            HS_PUSH(scratch, &all, (hs_group){grouper.names.texts.items[number]});
        all.items[number].methods++;
    }
    HS_SORT(&all, largest_first);
    hs_groups largest = {0};
    for (size_t i = 0; i < HS_MIN(most, all.count); i++)
        HS_PUSH(arena, &largest,
                (hs_group){hs_text_as_utf8(arena, all.items[i].name), all.items[i].methods});
    hs_arena_free(scratch);
    return largest;
}

json_t *hs_groups_to_json(const hs_groups *groups)
{
    json_t *array = json_array();
    for (size_t i = 0; i < groups->count; i++)
        json_array_append_new(array,
                              json_pack("{so so}", "name", hs_json_text(groups->items[i].name),
                                        "methods", hs_json_count(groups->items[i].methods)));
    return array;
}

hs_groups hs_groups_from_json(hs_arena *arena, const json_t *array)
{
    hs_groups groups = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *group = json_array_get(array, i);
        HS_PUSH(arena, &groups,
                (hs_group){hs_text_of(hs_json_string_at(group, "name")),
                           hs_json_count_at(group, "methods")});
    }
    return groups;
}
