#include "commands/update/changes.h"

#include "base/bits.h"

/* Two published names can have one current name, which was counted once. */
typedef struct counted_once {
    hs_seeker entries;
    hs_bits taken; /* by position */
} counted_once;

typedef struct listing {
    hs_arena *arena;
    hs_seeker published, bound, compiled, renamed, losses;
    counted_once added, leaving;
    bool is_first;
    hs_buffer text;
} listing;

static const hs_entry *find(hs_seeker *seeker, const hs_entry *like)
{
    return hs_seeker_find(seeker, like->kind, like->name);
}

static bool take(counted_once *from, hs_arena *arena, const hs_entry *like)
{
    if (!find(&from->entries, like) || hs_bits_has(&from->taken, (uint32_t)from->entries.at))
        return false;
    hs_bits_add(&from->taken, arena, (uint32_t)from->entries.at);
    return true;
}

/* `listed` is its entry in the list that the run found. */
static hs_changed describe(listing *all, const hs_entry *current, const hs_entry *listed)
{
    const hs_entry *compiled = find(&all->compiled, current);
    const hs_entry *loss = find(&all->losses, current);
    hs_changed line = {compiled ? *compiled : *current, listed->name, listed->flags};
    line.entry.is_unbound = hs_entry_is_shrunk_away(&line.entry);
    line.cause = hs_origin_fact(loss ? loss->origin : NULL, HS_FACT_CAUSE);
    line.counted |= take(&all->added, all->arena, current) ? HS_COUNTED_NEW : 0;
    line.counted |= take(&all->leaving, all->arena, current) ? HS_COUNTED_LEAVING : 0;
    return line;
}

static void add_renamed(listing *all, const hs_entry *published)
{
    const hs_entry *current =
        hs_seeker_find(&all->bound, published->kind, hs_record_current_name(published));
    hs_changed line = current ? describe(all, current, published)
                              : (hs_changed){*published, published->name, published->flags,
                                             .cause = HS_TEXT(HS_CAUSE_LOST)};
    line.entry.is_unbound = current && line.entry.is_unbound;
    if (find(&all->renamed, published))
        line.counted |= current ? HS_COUNTED_CARRIED : HS_COUNTED_LEAVING;
    hs_change_list_add(&all->text, &line);
}

/* For an entry of the list that the run found. One that has only come to this name by a rename has
 * its line already. */
static void add_listed(listing *all, const hs_entry *listed)
{
    const hs_entry *published = find(&all->published, listed);
    bool keeps_name = published && hs_text_equal(hs_record_current_name(published), listed->name);
    hs_changed line = describe(all, listed, keeps_name ? published : listed);
    if (keeps_name || line.counted)
        hs_change_list_add(&all->text, &line);
}

/* For the next entry that the list lacked. They come in order, and `added` is the first of those
 * counted that has not been passed. */
static void add_unlisted(listing *all, const hs_entry *entry, size_t *added)
{
    const hs_profile *counted = all->added.entries.profile;
    if (all->is_first && !hs_entry_counts(entry))
        return;
    while (*added < counted->entries.count &&
           hs_entry_order(&counted->entries.items[*added], entry) < 0)
        ++*added;
    bool is_new = *added < counted->entries.count &&
                  hs_entry_order(&counted->entries.items[*added], entry) == 0;
    if (all->is_first && is_new)
        return;
    hs_changed line = {*entry, .counted = is_new ? HS_COUNTED_NEW : 0};
    line.entry.is_unbound = hs_entry_is_shrunk_away(entry);
    hs_change_list_add(&all->text, &line);
}

static void add_others(listing *all)
{
    hs_profile changed = {all->arena};
    size_t added = 0;
    for (hs_pairing pair = {.a = all->bound.profile, .b = all->compiled.profile};
         hs_pairing_next(&pair);)
        if (!pair.in_a)
            add_unlisted(all, pair.in_b, &added);
        else if (!pair.in_b || pair.in_a->flags != pair.in_b->flags)
            hs_profile_add(&changed, *pair.in_a);
    hs_profile_unite(&changed, all->leaving.entries.profile);
    hs_profile_unite(&changed, all->losses.profile);
    for (size_t i = 0; i < changed.entries.count; i++) {
        const hs_entry *listed = find(&all->bound, &changed.entries.items[i]);
        if (listed)
            add_listed(all, listed);
    }
}

hs_bytes hs_list_changes(hs_arena *arena, const hs_reference *before, const hs_merge *merge,
                         const hs_profile *losses, bool compiles)
{
    const hs_profile *published = &before->published;
    listing all = {hs_arena_new(),     {published},         {&before->bound},
                   {&merge->compiled}, {&merge->renamed},   {losses},
                   {{&merge->added}},  {{&merge->leaving}}, .text = {arena}};
    all.is_first = compiles && published->entries.count == 0;
    if (!all.is_first)
        hs_buffer_reserve(&all.text, hs_profile_guess_text_size(&merge->added) +
                                         2 * hs_profile_guess_text_size(&merge->renamed));
    hs_change_list_start(&all.text, all.is_first);
    for (size_t i = 0; i < published->entries.count; i++)
        if (hs_record_is_renamed(&published->entries.items[i]))
            add_renamed(&all, &published->entries.items[i]);
    add_others(&all);
    hs_arena_free(all.arena);
    return hs_buffer_view(&all.text);
}
