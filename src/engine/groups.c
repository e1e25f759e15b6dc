#include "engine/groups.h"

typedef struct group {
    hs_text name;
    uint64_t methods;
} group;

static int largest_first(const void *left, const void *right)
{
    const group *a = left, *b = right;
    return a->methods != b->methods ? HS_ORDER(b->methods, a->methods)
                                    : hs_text_compare(a->name, b->name);
}

json_t *hs_groups_describe(const hs_profile *profile, const hs_runtime *runtime, size_t most)
{
    hs_arena *arena = hs_arena_new();
    hs_buffer scratch = {arena};
    hs_names names = {arena};
    group *groups = HS_NEW(arena, group, profile->entries.count);
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        if (entry->kind != HS_METHOD)
            continue;
        uint32_t number = hs_names_add_copy(&names, runtime->split_name(entry, &scratch).group);
        groups[number].name = names.texts.items[number];
        groups[number].methods++;
    }
    hs_sort(groups, names.texts.count, sizeof *groups, largest_first);
    json_t *largest = json_array();
    for (size_t i = 0; i < HS_MIN(most, names.texts.count); i++)
        json_array_append_new(largest, json_pack("{so so}", "name", hs_json_text(groups[i].name),
                                                 "methods", hs_json_count(groups[i].methods)));
    hs_arena_free(arena);
    return largest;
}

void hs_groups_write(hs_buffer *out, const json_t *groups, size_t most)
{
    for (size_t i = 0; i < HS_MIN(most, json_array_size(groups)); i++) {
        const json_t *one = json_array_get(groups, i);
        const char *name = hs_json_string_at(one, "name");
        hs_buffer_string(out, i ? ", " : "");
        hs_buffer_escape(out, hs_text_of(name[0] ? name : "(no package)"));
        hs_buffer_format(out, " %s", hs_json_format_at(out->arena, one, "methods"));
    }
}
