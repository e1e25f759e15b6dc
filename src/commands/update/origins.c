#include "commands/update/origins.h"

#include <inttypes.h>

#include "engine/decision.h"
#include "store/revision.h"

static const hs_origin *new_origin(const hs_job *job, const hs_inputs *fresh, size_t input,
                                   uint64_t holders)
{
    hs_arena *arena = job->build.arena;
    hs_origin *origin = HS_NEW(arena, hs_origin, 1);
    origin->facts[HS_FACT_SEEN] = hs_revision_for_origin(job->target.revision);
    /* Nothing explains the startup list, whose rules may come from either set of inputs. */
    if (fresh != &job->fresh)
        return origin;
    origin->facts[HS_FACT_INPUT] = hs_text_of(job->fresh.files.items[input].name);
    if (holders && job->fresh.tally->profiles > 1)
        origin->facts[HS_FACT_HELD] = hs_text_of(
            hs_format(arena, "%" PRIu64 "/%" PRIu64, holders, job->fresh.tally->profiles));
    return origin;
}

void hs_origins_note_seen(hs_profile *seen, const hs_job *job, const hs_inputs *fresh)
{
    const hs_tally *tally = fresh->tally;
    const hs_origin *last = NULL;
    size_t last_input = 0;
    uint64_t last_holders = 0;
    for (hs_pairing pair = {.a = seen, .b = &fresh->profile};
         job->target.store && hs_pairing_next(&pair);) {
        if (!pair.in_a || !pair.in_b || pair.in_a->origin)
            continue;
        hs_entry *entry = &seen->entries.items[pair.next_a - 1];
        size_t input = tally ? hs_tally_source(tally, entry) : 0;
        uint64_t holders = tally ? hs_tally_holders(tally, entry).any : 0;
        if (!last || input != last_input || holders != last_holders)
            last = new_origin(job, fresh, input, holders);
        entry->origin = last;
        last_input = input;
        last_holders = holders;
    }
}

void hs_origins_note_parts(hs_profile *pending, const hs_job *job)
{
    hs_arena *arena = job->build.arena;
    for (size_t i = 0; job->target.store && i < pending->entries.count; i++) {
        const hs_origin **origin = &pending->entries.items[i].origin;
        if (!hs_origin_fact(*origin, HS_FACT_SEEN).size &&
            hs_text_is(hs_origin_fact(*origin, HS_FACT_INPUT), HS_INPUT_OF_PARTS))
            *origin = hs_origin_with(arena, *origin, HS_FACT_SEEN,
                                     hs_revision_for_origin(job->target.revision));
    }
}

void hs_origins_note_entered(hs_profile *compiled, const hs_job *job)
{
    const hs_origin *before = NULL, *after = NULL;
    for (size_t i = 0; job->target.store && i < compiled->entries.count; i++) {
        hs_entry *entry = &compiled->entries.items[i];
        if (!hs_origin_fact(entry->origin, HS_FACT_SEEN).size ||
            hs_origin_fact(entry->origin, HS_FACT_ENTERED).size)
            continue;
        if (entry->origin != before)
            after = hs_origin_with(job->build.arena, entry->origin, HS_FACT_ENTERED,
                                   hs_revision_for_origin(job->target.revision));
        before = entry->origin;
        entry->origin = after;
    }
}

static void set_fact(hs_entry *entry, const hs_job *job, hs_fact fact, hs_text value)
{
    entry->origin = hs_origin_with(job->build.arena, entry->origin, fact, value);
}

static void set_left(hs_entry *entry, const hs_job *job)
{
    set_fact(entry, job, HS_FACT_LEFT, hs_revision_for_origin(job->target.revision));
}

static void add_loss(hs_profile *out, const hs_job *job, const hs_entry *lost, const char *cause,
                     bool has_left)
{
    hs_entry entry = {lost->name, .kind = lost->kind, .flags = lost->flags, .origin = lost->origin};
    set_fact(&entry, job, HS_FACT_CAUSE, hs_text_of(cause));
    if (has_left)
        set_left(&entry, job);
    hs_profile_add(out, entry);
}

static bool add_missing(hs_profile *out, const hs_job *job, const hs_profile *before,
                        const hs_profile *compiled, bool have_left, hs_error *error)
{
    hs_profile missing = {out->arena};
    for (hs_pairing pair = {.a = before, .b = compiled}; hs_pairing_next(&pair);)
        if (pair.in_a && !pair.in_b)
            hs_profile_add(&missing, *pair.in_a);
        else if (pair.in_a && pair.in_a->was_bound && !pair.in_b->was_bound)
            add_loss(out, job, pair.in_a, HS_CAUSE_SHRUNK, false);
        else if (hs_entry_counts(pair.in_a) && !hs_entry_counts(pair.in_b))
            add_loss(out, job, pair.in_a, HS_CAUSE_COOLED, false);
    hs_profile allowed = hs_profile_clone(missing.arena, &missing);
    if (!hs_filter_drop(job->filter, &allowed, job->build.runtime, error))
        return false;
    for (hs_pairing pair = {.a = &missing, .b = &allowed}; hs_pairing_next(&pair);)
        add_loss(out, job, pair.in_a,
                 !pair.in_b                                ? HS_CAUSE_EXCLUDED
                 : pair.in_a->presence == HS_ABSENT        ? HS_CAUSE_LOST
                 : hs_settings_follow(job->build.settings) ? HS_CAUSE_DROPPED
                                                           : HS_CAUSE_EXPIRED,
                 have_left);
    return true;
}

/* A run with no app cannot look at what the last build lacked, so it passes that on. A fresh
 * profile shows that an entry is back. */
static void add_still_lost(hs_profile *out, const hs_job *job, const hs_record *base,
                           const hs_profile *compiled)
{
    hs_profile lost = hs_record_list_lost(base);
    for (size_t i = 0; i < lost.entries.count; i++) {
        const hs_entry *entry =
            hs_profile_find(compiled, lost.entries.items[i].kind, lost.entries.items[i].name);
        if (entry && !hs_profile_find(&job->fresh.held, entry->kind, entry->name))
            add_loss(out, job, entry, HS_CAUSE_LOST, false);
    }
}

/* Carrying gives an entry a new name, or none if its code is gone. */
static hs_profile list_carried(const hs_job *job, const hs_start *start)
{
    hs_profile carried = hs_profile_clone(job->build.arena, &start->carried);
    for (size_t i = 0; i < carried.entries.count; i++) {
        hs_entry *entry = &carried.entries.items[i];
        if (hs_origin_fact(entry->origin, HS_FACT_NOW).size)
            continue;
        hs_record_rename(entry, carried.arena, HS_TEXT(""));
        if (hs_decision_compiles(job->decision) ||
            !hs_origin_fact(entry->origin, HS_FACT_ENTERED).size)
            set_left(entry, job);
    }
    return carried;
}

/* What earlier runs at this revision removed or renamed. Entries that they only found stale are
 * left out, since this run has looked at those again. */
static hs_profile list_earlier(const hs_job *job, const hs_record *own)
{
    hs_profile earlier = {job->build.arena};
    for (size_t i = 0; own && i < own->gone.entries.count; i++) {
        hs_entry entry = own->gone.entries.items[i];
        bool has_left = hs_origin_fact(entry.origin, HS_FACT_LEFT).size > 0;
        if (!has_left && !hs_origin_fact(entry.origin, HS_FACT_NOW).size)
            continue;
        if (!has_left && hs_record_current_name(&entry).size)
            set_fact(&entry, job, HS_FACT_CAUSE, HS_TEXT(HS_CAUSE_CARRIED));
        else if (!has_left && hs_decision_compiles(job->decision))
            set_left(&entry, job);
        hs_profile_add(&earlier, entry);
    }
    return earlier;
}

/* Adds what happened next. An entry keeps one line, under the name that it had at first. */
static void follow_up(hs_profile *gone, const hs_profile *later)
{
    hs_names names[HS_KIND_COUNT] = {{gone->arena}, {gone->arena}};
    uint32_t *lines[HS_KIND_COUNT] = {HS_NEW(gone->arena, uint32_t, gone->entries.count),
                                      HS_NEW(gone->arena, uint32_t, gone->entries.count)};
    for (uint32_t i = 0; i < gone->entries.count; i++) {
        const hs_entry *entry = &gone->entries.items[i];
        if (hs_text_is(hs_origin_fact(entry->origin, HS_FACT_CAUSE), HS_CAUSE_CARRIED))
            lines[entry->kind][hs_names_add(&names[entry->kind], hs_record_current_name(entry))] =
                i;
    }
    for (size_t i = 0; i < later->entries.count; i++) {
        const hs_entry *next = &later->entries.items[i];
        uint32_t number = hs_names_find(&names[next->kind], next->name);
        if (number == HS_NONE) {
            hs_profile_add(gone, *next);
            continue;
        }
        hs_entry *entry = &gone->entries.items[lines[next->kind][number]];
        entry->origin = next->origin;
        hs_record_rename(entry, gone->arena, hs_record_current_name(next));
    }
}

bool hs_origins_list_losses(hs_profile *out, const hs_job *job, const hs_start *start,
                            const hs_profile *compiled, hs_error *error)
{
    const hs_reference *before = &start->lists.reference;
    hs_profile only_pending = *out = (hs_profile){job->build.arena};
    for (hs_pairing pair = {.a = &before->pending, .b = &before->bound}; hs_pairing_next(&pair);)
        if (!pair.in_b)
            hs_profile_add(&only_pending, *pair.in_a);
    if (!add_missing(out, job, &before->bound, compiled, hs_decision_compiles(job->decision),
                     error) ||
        !add_missing(out, job, &only_pending, compiled, true, error))
        return false;
    if (start->base && !job->build.apps.count)
        add_still_lost(out, job, start->base, compiled);
    hs_profile_seal(out);
    return true;
}

void hs_origins_note_gone(hs_profile *gone, const hs_job *job, const hs_start *start,
                          const hs_profile *losses)
{
    hs_profile earlier = list_earlier(job, start->own), carried = list_carried(job, start);
    if (!hs_start_passes_over_own(start))
        follow_up(gone, &earlier);
    follow_up(gone, &carried);
    follow_up(gone, losses);
    hs_profile_seal(gone);
    if (hs_start_passes_over_own(start))
        hs_profile_unite(gone, &earlier);
}

hs_profile hs_origins_note_startup_lost(const hs_reference *startup, const hs_job *job)
{
    hs_profile marked = hs_profile_clone(job->build.arena, &startup->published);
    for (size_t i = 0; job->build.apps.count && i < marked.entries.count; i++) {
        hs_entry *entry = &marked.entries.items[i];
        const hs_entry *current =
            hs_profile_find(&startup->bound, entry->kind, hs_record_current_name(entry));
        bool is_lost = current && current->presence == HS_ABSENT,
             is_marked = hs_origin_fact(entry->origin, HS_FACT_LEFT).size;
        if (is_lost && !is_marked)
            set_left(entry, job);
        else if (!is_lost && is_marked)
            set_fact(entry, job, HS_FACT_LEFT, HS_TEXT(""));
    }
    return marked;
}
