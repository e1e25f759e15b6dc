#include "commands/update/changes.h"

#include "base/bits.h"

typedef struct listing {
    hs_arena *arena;
    const hs_reference *before;
    const hs_merge *merge;
    const hs_profile *losses;
    /* By position in the merge's lists. Two published names can have one current name, which was
     * counted once. */
    hs_bits added, leaving;
    hs_change_list changes;
} listing;

static const hs_entry *find(const hs_profile *profile, const hs_entry *like)
{
    return hs_profile_find(profile, like->kind, like->name);
}

static bool take(hs_bits *taken, const hs_profile *counted, const hs_entry *like)
{
    const hs_entry *found = find(counted, like);
    uint32_t position = found ? (uint32_t)(found - counted->entries.items) : 0;
    if (!found || hs_bits_has(taken, position))
        return false;
    hs_bits_add(taken, counted->arena, position);
    return true;
}

/* `listed` is its entry in the list that the run found, or NULL. */
static hs_changed describe(listing *all, const hs_entry *current, const hs_entry *listed)
{
    const hs_entry *compiled = find(&all->merge->compiled, current);
    const hs_entry *loss = listed ? find(all->losses, current) : NULL;
    hs_changed line = {compiled ? *compiled : *current, listed ? listed->name : HS_TEXT(""),
                       listed ? listed->flags : 0};
    line.entry.is_unbound = hs_entry_is_shrunk_away(&line.entry);
    line.cause = hs_origin_fact(loss ? loss->origin : NULL, HS_FACT_CAUSE);
    line.counted |= take(&all->added, &all->merge->added, current) ? HS_COUNTED_NEW : 0;
    line.counted |= take(&all->leaving, &all->merge->leaving, current) ? HS_COUNTED_LEAVING : 0;
    return line;
}

static void add_renamed(listing *all, const hs_entry *published)
{
    const hs_entry *current =
        hs_profile_find(&all->before->bound, published->kind, hs_record_current_name(published));
    hs_changed line = current ? describe(all, current, published)
                              : (hs_changed){*published, published->name, published->flags,
                                             .cause = HS_TEXT(HS_CAUSE_LOST)};
    line.entry.is_unbound = current && line.entry.is_unbound;
    if (find(&all->merge->renamed, published))
        line.counted |= current ? HS_COUNTED_CARRIED : HS_COUNTED_LEAVING;
    HS_PUSH(all->arena, &all->changes.lines, line);
}

/* An entry that has only come to this name by a rename has its line already. */
static void add_other(listing *all, const hs_entry *current)
{
    const hs_entry *listed = find(&all->before->bound, current);
    const hs_entry *published = find(&all->before->published, current);
    bool keeps_name = published && hs_text_equal(hs_record_current_name(published), current->name);
    hs_changed line = describe(all, listed ? listed : current, keeps_name ? published : listed);
    if (!listed || keeps_name || line.counted)
        HS_PUSH(all->arena, &all->changes.lines, line);
}

/* Under their current names. */
static hs_profile list_differing(const listing *all)
{
    hs_profile differing = {all->arena};
    for (hs_pairing pair = {.a = &all->before->bound, .b = &all->merge->compiled};
         hs_pairing_next(&pair);)
        if (!pair.in_a || !pair.in_b || pair.in_a->flags != pair.in_b->flags)
            hs_profile_add(&differing, pair.in_a ? *pair.in_a : *pair.in_b);
    hs_profile_unite(&differing, &all->merge->leaving);
    for (hs_pairing pair = {.a = all->losses, .b = &all->before->bound};
         pair.next_a < all->losses->entries.count && hs_pairing_next(&pair);)
        if (pair.in_a && pair.in_b)
            hs_profile_add(&differing, *pair.in_b);
    hs_profile_seal(&differing);
    return differing;
}

/* Of a first list, the hot methods and classes that were not counted. */
static hs_profile list_uncounted(const listing *all)
{
    hs_profile uncounted = {all->arena};
    for (hs_pairing pair = {.a = &all->merge->compiled, .b = &all->merge->added};
         hs_pairing_next(&pair);)
        if (hs_entry_counts(pair.in_a) && !pair.in_b)
            hs_profile_add(&uncounted, *pair.in_a);
    return uncounted;
}

hs_change_list hs_list_changes(const hs_reference *before, const hs_merge *merge,
                               const hs_profile *losses, bool compiles)
{
    const hs_profile *published = &before->published;
    listing all = {merge->compiled.arena, before, merge, losses};
    all.changes.is_first = compiles && published->entries.count == 0;
    for (size_t i = 0; i < published->entries.count; i++)
        if (hs_origin_fact(published->entries.items[i].origin, HS_FACT_NOW).size)
            add_renamed(&all, &published->entries.items[i]);
    hs_profile others = all.changes.is_first ? list_uncounted(&all) : list_differing(&all);
    for (size_t i = 0; i < others.entries.count; i++)
        add_other(&all, &others.entries.items[i]);
    return all.changes;
}
