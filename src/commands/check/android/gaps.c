#include "commands/check/android/gaps.h"

#include "base/sort.h"
#include "engine/groups.h"
#include "formats/art/find.h"
#include "formats/art/implied.h"
#include "runtimes/android/build.h"

enum { LISTED = HS_ALL_FLAGS + 1 }; /* as a flag, so that classes have one */

/* A shrinker gives one method or class several source names, and any of them in a profile has it
 * compiled. So with an app, entries are compared by their definitions. */
typedef struct definitions {
    hs_art_finder find; /* with no symbols if there is no app */
    hs_names keys;
    HS_LIST(uint8_t) flags; /* numbered as `keys`: what the profile has */
} definitions;

static uint32_t number_key(definitions *all, hs_text key)
{
    uint32_t number = hs_names_add_copy(&all->keys, key);
    if (number == all->flags.count)
        HS_PUSH(all->keys.arena, &all->flags, 0);
    return number;
}

static uint32_t number_id(definitions *all, hs_kind kind, hs_dex_ref id)
{
    uint32_t key[] = {kind, id.dex, id.index};
    return number_key(all, (hs_text){(const char *)key, sizeof key});
}

/* The number of an entry's `which`th definition, or HS_NONE. Ask for the first one first. */
static uint32_t number_definition(definitions *all, const hs_entry *entry, size_t which)
{
    if (!all->find.symbols)
        return which ? HS_NONE : number_key(all, entry->name);
    if (which == 0)
        (entry->kind == HS_CLASS ? hs_art_find_class : hs_art_find_method)(&all->find, entry->name);
    if (which >= all->find.found.count || all->find.found.items[which].index == HS_NONE)
        return HS_NONE;
    return number_id(all, entry->kind, all->find.found.items[which]);
}

static void add_implied(definitions *all, const hs_profile *profile)
{
    hs_art_implied implied = hs_art_imply(all->keys.arena, profile, all->find.symbols);
    for (size_t i = 0; i < implied.methods.count; i++) {
        uint32_t number = number_id(all, HS_METHOD, implied.methods.items[i].id);
        all->flags.items[number] |= LISTED | implied.methods.items[i].flags;
    }
    for (size_t i = 0; i < implied.classes.count; i++) {
        uint32_t number = number_id(all, HS_CLASS, implied.classes.items[i]);
        all->flags.items[number] |= LISTED;
    }
}

static int most_missed_first(const void *left, const void *right)
{
    const hs_package_gaps *a = left, *b = right;
    int order = HS_ORDER(b->names[HS_METHOD].count, a->names[HS_METHOD].count);
    order = order ? order : HS_ORDER(b->names[HS_CLASS].count, a->names[HS_CLASS].count);
    return order ? order : hs_text_compare(a->name, b->name);
}

hs_gaps hs_gaps_find(hs_build *build, const hs_profile *trace, const hs_profile *profile,
                     bool shows_jit)
{
    hs_arena *arena = build->arena;
    hs_android_build *android = hs_android_build_of(build);
    definitions all = {{android ? &android->symbols : NULL, HS_DIALECT_HOTSET}, {arena}};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        uint32_t number;
        if (hs_entry_is_shrunk_away(entry))
            continue;
        for (size_t which = 0; (number = number_definition(&all, entry, which)) != HS_NONE; which++)
            all.flags.items[number] |= LISTED | entry->flags;
    }
    if (android)
        add_implied(&all, profile);
    hs_gaps gaps = {0};
    hs_bits seen = {0};
    hs_grouper packages = hs_grouper_new(arena, build->runtime);
    for (size_t i = 0; i < trace->entries.count; i++) {
        const hs_entry *entry = &trace->entries.items[i];
        uint32_t number = number_definition(&all, entry, 0);
        gaps.foreign += number == HS_NONE;
        if (number == HS_NONE || hs_bits_has(&seen, number))
            continue;
        hs_bits_add(&seen, arena, number);
        gaps.shown[entry->kind]++;
        bool is_compiled = shows_jit && entry->kind == HS_METHOD;
        if (all.flags.items[number] & (is_compiled ? HS_HOT : LISTED)) {
            if (is_compiled)
                HS_PUSH(arena, &gaps.recompiled, entry->name);
            continue;
        }
        uint32_t at = hs_grouper_number(&packages, entry);
        if (at >= gaps.packages.count)
            HS_PUSH(arena, &gaps.packages, (hs_package_gaps){packages.names.texts.items[at]});
        HS_PUSH(arena, &gaps.packages.items[at].names[entry->kind], entry->name);
        gaps.missed[entry->kind]++;
    }
    HS_SORT(&gaps.packages, most_missed_first);
    return gaps;
}

static json_t *describe_counts(const size_t counts[HS_KIND_COUNT])
{
    return json_pack("{so so}", "methods", hs_json_count(counts[HS_METHOD]), "classes",
                     hs_json_count(counts[HS_CLASS]));
}

static json_t *describe_names(const hs_texts *names)
{
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(list, hs_json_text(names->items[i]));
    return list;
}

void hs_gaps_describe(json_t *figures, const hs_gaps *gaps)
{
    json_t *packages = json_array();
    for (size_t i = 0; i < gaps->packages.count; i++) {
        const hs_package_gaps *package = &gaps->packages.items[i];
        json_array_append_new(packages,
                              json_pack("{so so so}", "name", hs_json_text(package->name),
                                        "methods", describe_names(&package->names[HS_METHOD]),
                                        "classes", describe_names(&package->names[HS_CLASS])));
    }
    json_object_set_new(figures, "shown", describe_counts(gaps->shown));
    json_object_set_new(figures, "missed", describe_counts(gaps->missed));
    hs_json_set_count(figures, "not_in_app", gaps->foreign);
    json_object_set_new(figures, "packages", packages);
    json_object_set_new(figures, "compiled_though_hot", describe_names(&gaps->recompiled));
}
