#include "profile/tally.h"

#include "base/sort.h"

enum { LOOK_AHEAD = 16 };

/* Counting waits on memory, so a row is small. It has only the profiles that were counted one by
 * one, and those of other tallies are in `added`. */
typedef struct hs_tally_row {
    uint32_t any, with_flag[HS_FLAG_COUNT];
    uint32_t last_holder; /* that profile's `turn`, and in the bits below it, its flags */
    uint32_t source;
} row;

hs_tally *hs_tally_new(hs_arena *arena)
{
    hs_tally *tally = HS_NEW(arena, hs_tally, 1);
    tally->arena = tally->names[HS_METHOD].arena = tally->names[HS_CLASS].arena = arena;
    tally->turn = 1;
    return tally;
}

void hs_tally_reserve(hs_tally *tally, hs_kind kind, size_t count)
{
    HS_RESERVE(tally->arena, &tally->rows[kind], count);
    hs_names_reserve(&tally->names[kind], count);
}

uint32_t hs_tally_number(hs_tally *tally, hs_kind kind, hs_text name)
{
    uint32_t number = hs_names_add_copy(&tally->names[kind], name);
    if (number == tally->rows[kind].count)
        HS_PUSH(tally->arena, &tally->rows[kind], (row){0});
    return number;
}

hs_holders hs_tally_holders_of(const hs_tally *tally, hs_kind kind, uint32_t number)
{
    const row *held = &tally->rows[kind].items[number];
    hs_holders sum =
        number < tally->added[kind].count ? tally->added[kind].items[number] : (hs_holders){0};
    sum.any += held->any;
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        sum.with_flag[flag] += held->with_flag[flag];
    return sum;
}

static void note_source(hs_tally *tally, hs_kind kind, uint32_t number, bool is_hot)
{
    hs_holders before = hs_tally_holders_of(tally, kind, number);
    if (before.any == 0 || (is_hot && before.with_flag[0] == 0))
        tally->rows[kind].items[number].source = tally->source;
}

static inline void hold(hs_tally *tally, hs_kind kind, uint32_t number, unsigned flags)
{
    row *held = &tally->rows[kind].items[number];
    if (held->with_flag[0] == 0)
        note_source(tally, kind, number, flags & HS_HOT);
    if (held->last_holder >> HS_FLAG_COUNT != tally->turn) {
        held->last_holder = tally->turn << HS_FLAG_COUNT;
        held->any++;
    }
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        held->with_flag[flag] += (flags & ~held->last_holder) >> flag & 1;
    held->last_holder |= flags;
}

void hs_tally_hold(hs_tally *tally, hs_kind kind, hs_held_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (i + LOOK_AHEAD < list->count)
            __builtin_prefetch(&tally->rows[kind].items[list->items[i + LOOK_AHEAD].number]);
        hold(tally, kind, list->items[i].number, list->items[i].flags);
    }
    list->count = 0;
}

void hs_tally_end_profile(hs_tally *tally, const hs_profile *rest)
{
    for (size_t i = 0; i < rest->entries.count; i++) {
        const hs_entry *entry = &rest->entries.items[i];
        hold(tally, entry->kind, hs_tally_number(tally, entry->kind, entry->name), entry->flags);
    }
    tally->profiles++;
    tally->turn++;
}

void hs_tally_add_holders(hs_tally *tally, hs_kind kind, hs_text name, hs_holders holders)
{
    uint32_t number = hs_tally_number(tally, kind, name);
    note_source(tally, kind, number, holders.with_flag[0] > 0);
    while (tally->added[kind].count <= number)
        HS_PUSH(tally->arena, &tally->added[kind], (hs_holders){0});
    hs_holders *sum = &tally->added[kind].items[number];
    sum->any += holders.any;
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        sum->with_flag[flag] += holders.with_flag[flag];
}

void hs_tally_add(hs_tally *into, const hs_tally *from)
{
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < from->rows[kind].count; i++)
            hs_tally_add_holders(into, kind, from->names[kind].texts.items[i],
                                 hs_tally_holders_of(from, kind, i));
    into->profiles += from->profiles;
}

hs_holders hs_tally_holders(const hs_tally *tally, const hs_entry *entry)
{
    uint32_t number = hs_names_find(&tally->names[entry->kind], entry->name);
    return number == HS_NONE ? (hs_holders){0} : hs_tally_holders_of(tally, entry->kind, number);
}

uint32_t hs_tally_source(const hs_tally *tally, const hs_entry *entry)
{
    uint32_t number = hs_names_find(&tally->names[entry->kind], entry->name);
    return number == HS_NONE ? 0 : tally->rows[entry->kind].items[number].source;
}

hs_counted_list hs_tally_list(hs_arena *arena, const hs_tally *tally)
{
    hs_counted_list list = {0};
    HS_RESERVE(arena, &list, tally->rows[HS_METHOD].count + tally->rows[HS_CLASS].count);
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < tally->rows[kind].count; i++)
            HS_PUSH(arena, &list, (hs_counted){tally->names[kind].texts.items[i], kind, i});
    HS_SORT_TEXTS(&list);
    return list;
}

static uint8_t choose_flags(const hs_holders *holders, uint64_t least)
{
    uint64_t most = 1;
    unsigned flags = 0;
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        most = HS_MAX(most, holders->with_flag[flag]);
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        flags |= (unsigned)(holders->with_flag[flag] >= HS_MIN(least, most)) << flag;
    return (uint8_t)flags;
}

void hs_tally_choose(hs_profile *profile, const hs_tally *tally, uint32_t percent)
{
    uint64_t least = HS_MAX((tally->profiles * percent + 99) / 100, 1);
    hs_profile chosen = {profile->arena};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry entry = profile->entries.items[i];
        hs_holders holders = hs_tally_holders(tally, &entry);
        entry.flags = choose_flags(&holders, least);
        if (holders.any >= least)
            hs_profile_add(&chosen, entry);
    }
    *profile = chosen;
}
