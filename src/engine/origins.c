#include "engine/origins.h"

#include <inttypes.h>

#include "engine/decision.h"

enum { ID_DIGITS = 12 };

hs_text hs_origins_revision(const char *revision)
{
    hs_text whole = hs_text_of(revision);
    return hs_repository_is_id(revision) ? hs_text_slice(whole, 0, ID_DIGITS) : whole;
}

static const hs_origin *new_origin(const hs_job *job, size_t input, uint64_t holders)
{
    hs_arena *arena = job->build.arena;
    hs_origin *origin = HS_NEW(arena, hs_origin, 1);
    origin->facts[HS_FACT_SEEN] = hs_origins_revision(job->place.revision);
    origin->facts[HS_FACT_INPUT] = hs_text_of(job->fresh.files.items[input].name);
    if (holders && job->fresh.tally->profiles > 1)
        origin->facts[HS_FACT_HELD] = hs_text_of(
            hs_format(arena, "%" PRIu64 "/%" PRIu64, holders, job->fresh.tally->profiles));
    return origin;
}

void hs_origins_note_seen(hs_profile *seen, const hs_job *job)
{
    const hs_tally *tally = job->fresh.tally;
    const hs_origin *last = NULL;
    size_t last_input = 0;
    uint64_t last_holders = 0;
    for (size_t i = 0; job->place.store && i < seen->entries.count; i++) {
        hs_entry *entry = &seen->entries.items[i];
        if (entry->origin || !hs_profile_find(&job->fresh.profile, entry->kind, entry->name))
            continue;
        size_t input = tally ? hs_tally_source(tally, entry) : 0;
        uint64_t holders = tally ? hs_tally_holders(tally, entry).any : 0;
        if (!last || input != last_input || holders != last_holders)
            last = new_origin(job, input, holders);
        entry->origin = last;
        last_input = input;
        last_holders = holders;
    }
}

void hs_origins_note_entered(hs_profile *compiled, const hs_job *job)
{
    const hs_origin *before = NULL, *after = NULL;
    for (size_t i = 0; job->place.store && i < compiled->entries.count; i++) {
        hs_entry *entry = &compiled->entries.items[i];
        if (!hs_origin_fact(entry->origin, HS_FACT_SEEN).size ||
            hs_origin_fact(entry->origin, HS_FACT_ENTERED).size)
            continue;
        if (entry->origin != before)
            after = hs_origin_with(job->build.arena, entry->origin, HS_FACT_ENTERED,
                                   hs_origins_revision(job->place.revision));
        before = entry->origin;
        entry->origin = after;
    }
}

static void add_gone(hs_job *job, hs_entry entry, const char *cause, bool has_left)
{
    hs_arena *arena = job->build.arena;
    entry =
        (hs_entry){entry.name, .kind = entry.kind, .flags = entry.flags,
                   .origin = hs_origin_with(arena, entry.origin, HS_FACT_CAUSE, hs_text_of(cause))};
    if (has_left)
        entry.origin = hs_origin_with(arena, entry.origin, HS_FACT_LEFT,
                                      hs_origins_revision(job->place.revision));
    hs_profile_add(&job->record->gone, entry);
}

static bool note_missing(hs_job *job, const hs_profile *before, const hs_profile *compiled,
                         bool have_left, hs_error *error)
{
    hs_profile missing = {job->build.arena};
    for (hs_pairing pair = {.a = before, .b = compiled}; hs_pairing_next(&pair);)
        if (pair.in_a && !pair.in_b)
            hs_profile_add(&missing, *pair.in_a);
        else if (pair.in_a && pair.in_a->was_bound && !pair.in_b->was_bound)
            add_gone(job, *pair.in_a, HS_CAUSE_SHRUNK, false);
    hs_profile allowed = hs_profile_clone(missing.arena, &missing);
    if (!hs_filter_drop(job->filter, &allowed, job->build.runtime, error))
        return false;
    for (hs_pairing pair = {.a = &missing, .b = &allowed}; hs_pairing_next(&pair);)
        add_gone(job, *pair.in_a,
                 !pair.in_b                         ? HS_CAUSE_EXCLUDED
                 : pair.in_a->presence == HS_ABSENT ? HS_CAUSE_LOST
                                                    : HS_CAUSE_EXPIRED,
                 have_left);
    return true;
}

bool hs_origins_note_gone(hs_job *job, const hs_profile *reference, const hs_profile *pending,
                          const hs_profile *compiled, const hs_record *own, hs_error *error)
{
    hs_profile *gone = &job->record->gone, only_pending = {gone->arena};
    for (hs_pairing pair = {.a = pending, .b = reference}; hs_pairing_next(&pair);)
        if (!pair.in_b)
            hs_profile_add(&only_pending, *pair.in_a);
    if (!note_missing(job, reference, compiled, hs_decision_compiles(job->decision), error) ||
        !note_missing(job, &only_pending, compiled, true, error))
        return false;
    /* What an earlier run found and did not remove yet has been judged again. */
    for (size_t i = 0; own && i < own->gone.entries.count; i++)
        if (hs_origin_fact(own->gone.entries.items[i].origin, HS_FACT_LEFT).size)
            hs_profile_add(gone, own->gone.entries.items[i]);
    hs_profile_seal(gone);
    return true;
}
