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

/* Either may be NULL. */
static void count_change(hs_merge *merge, const hs_entry *old, const hs_entry *seen)
{
    const hs_entry *either = old ? old : seen;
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

static void keep(hs_merge *merge, hs_entry entry)
{
    if (entry.presence != HS_UNCHECKED) {
        entry.was_bound = entry.presence == HS_BOUND;
        entry.is_unbound = hs_entry_is_shrunk_away(&entry);
    }
    hs_profile_add(&merge->compiled, entry);
}

static bool is_present(const hs_entry *entry)
{
    return entry && entry->presence != HS_ABSENT;
}

static hs_merge start_merge(hs_arena *arena, size_t most_added, size_t most_compiled)
{
    hs_merge merge = {
        .added = {arena}, .leaving = {arena}, .compiled = {arena}, .pending = {arena}};
    HS_RESERVE(arena, &merge.added.entries, most_added);
    HS_RESERVE(arena, &merge.compiled.entries, most_compiled);
    return merge;
}

hs_merge hs_merge_profiles(hs_arena *arena, const hs_profile *reference, hs_profile fresh)
{
    size_t waiting = 0, count = fresh.entries.count;
    hs_merge merge = start_merge(arena, count, reference->entries.count + count);
    for (hs_pairing pair = {.a = reference, .b = &fresh}; hs_pairing_next(&pair);) {
        const hs_entry *old = pair.in_a, *seen = pair.in_b;
        count_change(&merge, old, seen);
        bool waits = is_present(seen) && hs_entry_adds_to(seen, old);
        if (is_present(old)) {
            hs_entry kept = *old;
            if (waits)
                hs_entry_unite(&kept, arena, seen);
            keep(&merge, kept);
        } else if (waits) {
            keep(&merge, *seen);
        }
        if (waits)
            fresh.entries.items[waiting++] = *seen;
    }
    fresh.entries.count = waiting;
    merge.pending = fresh;
    return merge;
}

hs_merge hs_merge_follow(hs_arena *arena, const hs_profile *reference, const hs_profile *recording)
{
    hs_merge merge = start_merge(arena, 0, recording->entries.count);
    for (hs_pairing pair = {.a = reference, .b = recording}; hs_pairing_next(&pair);) {
        const hs_entry *old = pair.in_a, *seen = pair.in_b;
        count_change(&merge, old, seen);
        if (hs_entry_counts(old) && hs_entry_is_in_build(old) && !hs_entry_counts(seen))
            count_leaving(&merge.changes[old->kind].dropped, &merge, old);
        if (!is_present(seen))
            continue;
        hs_entry kept = *seen;
        kept.was_bound = old && old->was_bound;
        kept.is_unbound = old && old->is_unbound;
        kept.code_bytes = old ? old->code_bytes : 0;
        if (old && (hs_entry_counts(old) || !hs_entry_counts(seen)))
            kept.origin = old->origin;
        keep(&merge, kept);
    }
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
