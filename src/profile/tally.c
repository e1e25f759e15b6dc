#include "profile/tally.h"

typedef struct hs_tally_row {
    hs_holders holders;
    uint64_t last_holder; /* the count of profiles once that one has ended */
    unsigned last_flags;
    uint32_t source;
} row;

hs_tally *hs_tally_new(hs_arena *arena)
{
    hs_tally *tally = HS_NEW(arena, hs_tally, 1);
    tally->arena = tally->names[HS_METHOD].arena = tally->names[HS_CLASS].arena = arena;
    return tally;
}

uint32_t hs_tally_number(hs_tally *tally, hs_kind kind, hs_text name)
{
    uint32_t number = hs_names_add_copy(&tally->names[kind], name);
    if (number == tally->rows[kind].count)
        HS_PUSH(tally->arena, &tally->rows[kind], (row){0});
    return number;
}

static void note_source(row *held, const hs_tally *tally, bool is_hot)
{
    if (held->holders.any == 0 || (is_hot && held->holders.with_flag[0] == 0))
        held->source = tally->source;
}

void hs_tally_hold(hs_tally *tally, hs_kind kind, uint32_t number, unsigned flags)
{
    row *held = &tally->rows[kind].items[number];
    note_source(held, tally, flags & HS_HOT);
    if (held->last_holder != tally->profiles + 1) {
        held->last_holder = tally->profiles + 1;
        held->last_flags = 0;
        held->holders.any++;
    }
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        held->holders.with_flag[flag] += (flags & ~held->last_flags) >> flag & 1;
    held->last_flags |= flags;
}

void hs_tally_end_profile(hs_tally *tally, const hs_profile *rest)
{
    for (size_t i = 0; i < rest->entries.count; i++) {
        const hs_entry *entry = &rest->entries.items[i];
        hs_tally_hold(tally, entry->kind, hs_tally_number(tally, entry->kind, entry->name),
                      entry->flags);
    }
    tally->profiles++;
}

void hs_tally_add_holders(hs_tally *tally, hs_kind kind, hs_text name, hs_holders holders)
{
    uint32_t number = hs_tally_number(tally, kind, name);
    note_source(&tally->rows[kind].items[number], tally, holders.with_flag[0] > 0);
    hs_holders *sum = &tally->rows[kind].items[number].holders;
    sum->any += holders.any;
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        sum->with_flag[flag] += holders.with_flag[flag];
}

void hs_tally_add(hs_tally *into, const hs_tally *from)
{
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        for (size_t i = 0; i < from->rows[kind].count; i++)
            hs_tally_add_holders(into, kind, from->names[kind].texts.items[i],
                                 from->rows[kind].items[i].holders);
    into->profiles += from->profiles;
}

hs_holders hs_tally_holders(const hs_tally *tally, const hs_entry *entry)
{
    uint32_t number = hs_names_find(&tally->names[entry->kind], entry->name);
    return number == HS_NONE ? (hs_holders){0} : tally->rows[entry->kind].items[number].holders;
}

uint32_t hs_tally_source(const hs_tally *tally, const hs_entry *entry)
{
    uint32_t number = hs_names_find(&tally->names[entry->kind], entry->name);
    return number == HS_NONE ? 0 : tally->rows[entry->kind].items[number].source;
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
