/* A binary profile as the rules of profman's --dump-classes-and-methods. */
#include "base/task.h"
#include "formats/art/dump.h"
#include "formats/art/naming.h"
#include "formats/art/receivers.h"

enum { SHARE = 4096 };

/* The task of writing the rules for some of a dex file's method ids. The first share of a file has
 * its classes too. A thread touches nothing outside it. */
typedef struct share {
    hs_art_bound_dex at;
    const hs_bits *methods;
    uint32_t first, end;
    bool sorts_by_name;
    hs_arena *arena;
    hs_texts rules;
} share;

typedef HS_LIST(share) shares;

static void write_methods(share *own)
{
    hs_buffer rule = {own->arena}, scratch = {own->arena};
    hs_art_receivers receivers = {0};
    for (uint32_t method = hs_bits_next(own->methods, own->first); method < own->end;
         method = hs_bits_next(own->methods, method + 1)) {
        hs_method_name name = hs_dex_method_name(own->at.dex, method, &scratch);
        rule.size = receivers.count = 0;
        hs_buffer_string(&rule, hs_flags_spell(hs_art_flags_of(own->at.entry, method)));
        hs_method_name_write(&rule, &name);
        hs_art_receivers_add(&receivers, own->arena, &own->at, method, own->sorts_by_name);
        hs_art_receivers_write(&rule, &receivers, own->at.dex);
        HS_PUSH(own->arena, &own->rules, hs_text_copy(own->arena, hs_buffer_view(&rule)));
    }
}

static void write_classes(share *own)
{
    HS_EACH_BIT (type, &own->at.entry->classes) {
        hs_text descriptor = hs_art_descriptor_of(&own->at, type);
        if (descriptor.size)
            HS_PUSH(own->arena, &own->rules, hs_text_copy(own->arena, descriptor));
    }
}

static void write_share(void *all, size_t index)
{
    share *own = (share *)all + index;
    write_methods(own);
    if (own->first == 0)
        write_classes(own);
    hs_runs_sort(&own->rules); /* while they are in the CPU cache */
}

static const hs_art_dex *find_entry(const hs_art_profile *profile, const hs_app_dex *dex)
{
    for (size_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *entry = &profile->dexes.items[i];
        if (hs_text_equal(hs_art_key_without_annotation(entry->key), dex->key))
            return entry->checksum == dex->checksum ? entry : NULL;
    }
    return NULL;
}

static void add_shares(shares *out, hs_arena *arena, hs_art_bound_dex at, bool sorts_by_name)
{
    hs_arena *scratch = at.profile->arena;
    hs_bits *methods = HS_NEW(scratch, hs_bits, 1);
    *methods = hs_art_methods_with(scratch, at.entry, HS_ALL_FLAGS);
    for (uint32_t first = 0; first == 0 || first < at.dex->methods.count; first += SHARE)
        HS_PUSH(scratch, out,
                (share){at, methods, first, HS_MIN(first + SHARE, at.dex->methods.count),
                        sorts_by_name, hs_arena_child(arena)});
}

void hs_art_dump_rules(hs_sorted_runs *out, hs_arena *arena, const hs_art_profile *profile,
                       const hs_app *app, bool sorts_by_name)
{
    shares all = {0};
    for (size_t i = 0; i < app->dexes.count; i++) {
        const hs_app_dex *dex = &app->dexes.items[i];
        hs_art_bound_dex at = {profile, .entry = find_entry(profile, dex), .dex = &dex->dex};
        if (at.entry)
            add_shares(&all, arena, at, sorts_by_name);
    }
    hs_task_parallel(all.count, write_share, all.items);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].rules.count)
            HS_PUSH(arena, out, all.items[i].rules);
}
