#include "commands/update/record.h"

#include "commands/update/changes.h"
#include "commands/update/lists.h"
#include "commands/update/origins.h"
#include "engine/build.h"
#include "engine/carry.h"
#include "store/source_note.h"

static void add_runs(hs_record *record, const hs_job *job, const hs_record *own,
                     hs_bytes change_list)
{
    hs_arena *arena = job->build.arena;
    for (size_t i = 0; own && i < own->runs.count; i++)
        HS_PUSH(arena, &record->runs, own->runs.items[i]);
    for (size_t i = 0; own && i < own->lineage.count; i++)
        HS_PUSH(arena, &record->lineage, own->lineage.items[i]);
    HS_PUSH(arena, &record->runs,
            (hs_run){job->run_digest, hs_decision_to_json(arena, job->decision), change_list});
}

static void add_merged(hs_record *record, const hs_inputs *fresh, const hs_record *base)
{
    for (size_t i = 0; base && i < base->merged.count; i++)
        HS_PUSH(fresh->arena, &record->merged, base->merged.items[i]);
    for (size_t i = 0; i < fresh->files.count; i++) {
        const hs_input *input = &fresh->files.items[i];
        if (input->reader->is_tied_to_build && !input->is_skipped)
            hs_record_note_merged(record, input->digest.hex);
    }
}

/* The new record replaces the revision's own, so it must take in that one's entries. */
static bool take_in_own(hs_job *job, hs_lists *result, const hs_record *own, hs_error *error)
{
    hs_record *record = job->record;
    hs_start of_own = {own}, united = {record};
    /* The new record has its runs and its `gone` already. */
    hs_record entries = *own;
    entries.runs.count = entries.gone.entries.count = 0;
    if (own->reference.entries.count)
        record->reference = hs_profile_without_absent(job->build.arena, &result->reference.bound);
    /* The own record is bound only to check its runtime, its names and its fit to the app. */
    if (!hs_job_bind_lists(&of_own, job, error) || !hs_record_unite(record, &entries, error) ||
        !hs_job_bind_lists(&united, job, error))
        return false;
    *result = united.lists;
    return true;
}

/* A copy of a list that a skip keeps, with what `measured` says of each entry in this build. */
static hs_profile with_sizes(const hs_profile *list, const hs_profile *measured)
{
    hs_profile copy = hs_profile_clone(measured->arena, list);
    for (hs_pairing pair = {.a = &copy, .b = measured};
         pair.next_a < copy.entries.count && hs_pairing_next(&pair);) {
        if (!pair.in_a)
            continue;
        hs_entry *entry = &copy.entries.items[pair.next_a - 1];
        const hs_entry *current =
            hs_record_is_renamed(entry)
                ? hs_profile_find(measured, entry->kind, hs_record_current_name(entry))
                : pair.in_b;
        entry->code_bytes = current ? current->code_bytes : entry->code_bytes;
        entry->is_unbound = current ? current->is_unbound : entry->is_unbound;
    }
    return copy;
}

static void note_sizes(hs_record *record, const hs_profile *measured)
{
    record->reference = with_sizes(&record->reference, measured);
    record->pending = with_sizes(&record->pending, measured);
}

/* For lists that hold more than a compile would keep. */
static void measure_again(hs_job *job, const hs_reference *lists)
{
    hs_arena *arena = job->build.arena;
    hs_merge all =
        hs_merge_profiles(arena, &lists->bound, hs_profile_clone(arena, &lists->pending));
    hs_build_measure(&all.compiled, &job->build);
    note_sizes(job->record, &all.compiled);
}

static void warn_if_tagged(const hs_job *job)
{
    const hs_target *target = &job->target;
    const char *tag = hs_repository_find_tag(target->repository, target->revision);
    if (tag)
        hs_warn(
            "the tag %s already has a record of %s, so this update changes what that release "
            "exports; to leave a release as it is, update at a later commit or with --no-record",
            tag, target->settings->target);
}

hs_bytes hs_job_encode_reference(const hs_job *job, const hs_start *start, const hs_lists *result)
{
    bool is_new = hs_decision_compiles(job->decision) || start->carried.entries.count;
    return job->target.store && hs_job_may_record(job) && is_new
               ? hs_store_expect_reference(job->target.store, &result->reference.published)
               : HS_TEXT("");
}

bool hs_job_make_account(hs_account *out, const hs_job *job, const hs_start *start,
                         const hs_merge *merge, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    hs_profile losses;
    if (!hs_origins_list_losses(&losses, job, start, &merge->compiled, error))
        return false;
    out->gone = (hs_profile){arena};
    hs_origins_note_gone(&out->gone, job, start, &losses);
    out->change_list = hs_list_changes(arena, &start->lists.reference, merge, &losses,
                                       hs_decision_compiles(job->decision));
    return true;
}

bool hs_job_make_record(hs_job *job, hs_lists *result, const hs_start *start, const hs_merge *merge,
                        const hs_account *account, hs_error *error)
{
    const hs_settings *settings = job->build.settings;
    hs_record *record = job->record =
        hs_record_new(job->build.arena, settings->target, job->target.revision);
    record->runtime = job->decision->runtime;
    record->build = job->decision->app;
    bool compiles = hs_decision_compiles(job->decision);
    record->reference = result->reference.published;
    record->encoded_reference = account->encoded_reference;
    record->pending = result->reference.pending;
    record->startup =
        (hs_listing){hs_origins_note_startup_lost(&result->startup, job), result->startup.pending};
    record->followed = job->followed;
    job->base.sources.facts.has_aged = hs_job_ages(job);
    job->base.sources.facts.has_followed = hs_job_follows(job);
    job->base.sources.facts.lacks_fresh = job->fresh.held.entries.count +
                                              job->fresh.additions.entries.count +
                                              job->fresh_startup.held.entries.count ==
                                          0;
    bool is_written = hs_job_may_record(job);
    if (is_written && !job->outlining)
        record->outline = hs_carry_outline(&job->build, start->base);
    if (is_written && job->base.sources.commit)
        record->note = hs_sources_note(job->build.arena, &job->base.sources, job->target.repository,
                                       job->run_digest);
    if (is_written && start->own && job->target.repository &&
        (compiles || job->decision->adopted.count || settings->base))
        warn_if_tagged(job);
    if (is_written && !start->own) /* or else it is joined to the lists of earlier runs */
        hs_store_expect(job->target.store, account->change_list);
    record->gone = account->gone;
    add_runs(record, job, start->own, account->change_list);
    add_merged(record, &job->fresh, start->base);
    bool takes_own = hs_start_passes_over_own(start) && !hs_job_follows(job);
    if (takes_own && !take_in_own(job, result, start->own, error))
        return false;
    if (takes_own || (!compiles && hs_job_follows(job)))
        measure_again(job, &result->reference);
    else if (!compiles)
        note_sizes(record, &merge->compiled);
    return true;
}
