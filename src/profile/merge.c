#include "profile/merge.h"

/* What a shrinker removed is lost only once: when it was there at the last compile. */
static bool is_lost(const hs_entry *entry)
{
    return entry->presence == HS_ABSENT || (!hs_entry_is_in_build(entry) && entry->was_bound);
}

static void count_leaving(uint64_t *count, hs_merge *merge, const hs_entry *entry)
{
    ++*count;
    hs_profile_add(&merge->leaving, *entry);
}

static void count_changes(hs_merge *merge, const hs_profile *reference, const hs_profile *fresh)
{
    for (hs_pairing pair = {.a = reference, .b = fresh}; hs_pairing_next(&pair);) {
        const hs_entry *old = pair.in_a, *seen = pair.in_b, *either = old ? old : seen;
        hs_change *change = &merge->changes[either->kind];
        if (hs_entry_counts(old)) {
            change->reference += hs_entry_is_in_build(old) || is_lost(old);
            if (is_lost(old))
                count_leaving(&change->lost, merge, old);
        } else if (hs_entry_counts(seen) && hs_entry_is_in_build(seen)) {
            change->added++;
            hs_profile_add(&merge->added, *seen);
        }
        change->unmatched += seen && seen->presence == HS_ABSENT;
        change->unbound += hs_entry_is_shrunk_away(either);
    }
}

static void note_bound(hs_profile *compiled)
{
    for (size_t i = 0; i < compiled->entries.count; i++) {
        hs_entry *entry = &compiled->entries.items[i];
        if (entry->presence == HS_UNCHECKED)
            continue;
        entry->was_bound = entry->presence == HS_BOUND;
        entry->is_unbound = hs_entry_is_shrunk_away(entry);
    }
}

hs_merge hs_merge_profiles(hs_arena *arena, const hs_profile *reference, const hs_profile *fresh)
{
    hs_merge merge = {.added = {arena}, .leaving = {arena}};
    count_changes(&merge, reference, fresh);

    hs_profile matched = hs_profile_without_absent(arena, fresh);
    merge.pending = hs_profile_subtract(arena, &matched, reference);
    merge.compiled = hs_profile_without_absent(arena, reference);
    hs_profile_unite(&merge.compiled, &merge.pending);
    note_bound(&merge.compiled);
    return merge;
}

hs_merge hs_merge_follow(hs_arena *arena, const hs_profile *reference, const hs_profile *recording)
{
    hs_merge merge = {
        .added = {arena}, .leaving = {arena}, .compiled = {arena}, .pending = {arena}};
    count_changes(&merge, reference, recording);
    for (hs_pairing pair = {.a = reference, .b = recording}; hs_pairing_next(&pair);) {
        const hs_entry *old = pair.in_a, *seen = pair.in_b;
        if (hs_entry_counts(old) && hs_entry_is_in_build(old) && !hs_entry_counts(seen))
            count_leaving(&merge.changes[old->kind].dropped, &merge, old);
        if (!seen || seen->presence == HS_ABSENT)
            continue;
        hs_entry kept = *seen;
        kept.was_bound = old && old->was_bound;
        kept.is_unbound = old && old->is_unbound;
        kept.code_bytes = old ? old->code_bytes : 0;
        if (old && (hs_entry_counts(old) || !hs_entry_counts(seen)))
            kept.origin = old->origin;
        hs_profile_add(&merge.compiled, kept);
    }
    hs_profile_seal(&merge.leaving);
    note_bound(&merge.compiled);
    return merge;
}

void hs_merge_expire(hs_merge *merge, const hs_profile *reference, uint32_t limit)
{
    for (size_t i = 0; i < reference->entries.count; i++) {
        const hs_entry *entry = &reference->entries.items[i];
        if (hs_entry_flag_age(entry, 0) >= limit && hs_entry_counts(entry) &&
            hs_entry_is_in_build(entry))
            count_leaving(&merge->changes[entry->kind].expired, merge, entry);
    }
    hs_profile_seal(&merge->leaving);
    hs_profile_expire(&merge->compiled, limit);
}
