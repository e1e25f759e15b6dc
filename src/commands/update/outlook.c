#include "commands/update/outlook.h"

#include "engine/decision.h"
#include "store/change_list.h"

/* A method that has cooled keeps its other flags. */
static void remove_stale(hs_profile *entries, const hs_profile *stale)
{
    hs_profile all = *entries;
    entries->entries.count = 0;
    for (hs_pairing pair = {.a = &all, .b = stale}; hs_pairing_next(&pair);) {
        hs_text cause = hs_origin_fact(pair.in_b ? pair.in_b->origin : NULL, HS_FACT_CAUSE);
        if (!pair.in_a || (pair.in_b && !hs_text_is(cause, HS_CAUSE_COOLED)))
            continue;
        hs_entry entry = *pair.in_a;
        entry.flags &= pair.in_b ? ~HS_HOT & HS_ALL_FLAGS : HS_ALL_FLAGS;
        hs_profile_add(entries, entry);
    }
}

bool hs_outlook_read(hs_outlook *out, const hs_record *record, hs_error *error)
{
    hs_arena *arena = record->reference.arena;
    const hs_decision *decision = hs_decision_of_record(arena, record);
    hs_change_list changes = {0};
    *out = (hs_outlook){record->revision,
                        hs_record_current(&record->reference),
                        hs_record_list_stale(record),
                        {arena},
                        decision && decision->is_measured};
    hs_profile_unite(&out->entries, &record->pending);
    remove_stale(&out->entries, &out->stale);
    if (decision && decision->follows && !hs_decision_compiles(decision) &&
        !hs_change_list_read(&changes, arena, record, &record->runs.items[record->runs.count - 1],
                             error))
        return false;
    for (size_t i = 0; i < changes.lines.count; i++)
        if (!changes.lines.items[i].cause.size && (!changes.lines.items[i].listed_as.size ||
                                                   changes.lines.items[i].counted & HS_COUNTED_NEW))
            hs_profile_add(&out->recorded, changes.lines.items[i].entry);
    hs_profile_seal(&out->recorded);
    return true;
}

void hs_outlook_carry(hs_outlook *outlook, const hs_profile *changes)
{
    hs_profile *entries = &outlook->entries;
    for (size_t i = 0; i < changes->entries.count; i++) {
        const hs_entry *change = &changes->entries.items[i];
        const hs_entry *found = hs_profile_find(entries, change->kind, change->name);
        if (found)
            hs_record_rename(&entries->entries.items[found - entries->entries.items],
                             entries->arena, hs_origin_fact(change->origin, HS_FACT_NOW));
    }
}
