#include "commands/update/job.h"

#include "base/path.h"
#include "commands/update/depfile.h"
#include "commands/update/digest.h"
#include "commands/update/origins.h"
#include "commands/update/receipt.h"
#include "engine/build.h"
#include "engine/carry.h"
#include "engine/decision.h"
#include "engine/reference.h"
#include "engine/tally_file.h"

static bool read_own(hs_record **out, const hs_job *job, hs_record_depth depth, hs_error *error)
{
    const hs_target *target = &job->target;
    *out = NULL;
    return !target->store || hs_store_read(out, target->store, target->settings->target,
                                           target->revision, depth, error);
}

static bool settle_by_receipt(hs_job *job, hs_digest inputs, hs_error *error)
{
    hs_build *build = &job->build;
    hs_record *own;
    job->receipt_key = hs_receipt_key_of(build->settings, inputs);
    if (!job->receipt_key.runtime)
        return true;
    if (!read_own(&own, job, HS_RECORD_SUMMARY, error))
        return false;
    if (!own || own->runs.count == 0 ||
        !hs_receipt_find_outputs(&job->products, build->arena, build->settings, &job->receipt_key,
                                 own->receipt))
        return true;
    job->is_settled = job->is_repeat = true;
    job->decision = hs_record_decision(own);
    return hs_depfile_add(&job->products, build, &job->fresh, error);
}

bool hs_job_open(hs_job *out, hs_stores *stores, const hs_settings *settings, hs_error *error)
{
    hs_arena *arena = stores->arena;
    *out = (hs_job){.build = {arena, settings},
                    .fresh = {arena, hs_products_list_paths(arena, settings)}};
    if (settings->store)
        HS_PUSH(arena, &out->fresh.ignored, hs_path_resolve(arena, settings->store));
    if (!hs_filter_compile(&out->filter, arena, settings, error) ||
        !hs_target_open(&out->target, stores, settings, error) ||
        !hs_inputs_list(&out->fresh, &settings->fresh, error))
        return false;
    hs_digest inputs = hs_digest_of_inputs(&out->fresh, settings);
    if (out->target.store && !settle_by_receipt(out, inputs, error))
        return false;
    if (out->is_settled)
        return true;
    if (!hs_build_open(&out->build, arena, settings, error))
        return false;
    if (settings->reference &&
        !hs_file_read(&out->reference_file, arena, settings->reference, error))
        return hs_hint(error, "to start with no reference, make it an empty file");
    out->digest = hs_digest_of_run(&out->build, inputs);
    return true;
}

bool hs_job_is_overtaken(bool *out, const hs_job *job, hs_error *error)
{
    hs_record *own;
    if (!read_own(&own, job, HS_RECORD_SUMMARY, error))
        return false;
    *out = (own ? own->sequence : 0) != job->own_sequence;
    return true;
}

static bool read_fresh(hs_job *job, const hs_record *base, hs_error *error)
{
    job->fresh.base = base;
    /* Among several profiles, only a tally can tell which of them brought an entry. */
    size_t count = job->fresh.files.count;
    if (job->target.store && !job->fresh.tally &&
        (count > 1 || (count && job->fresh.files.items[0].reader == &hs_tally_reader)))
        job->fresh.tally = hs_tally_new(job->fresh.arena);
    if (!job->has_read_fresh && !hs_inputs_read(&job->fresh, &job->build, error))
        return false;
    job->has_read_fresh = true;
    return true;
}

static bool make_products(hs_job *job, const hs_profile *published, const hs_profile *bound,
                          hs_error *error)
{
    if (!hs_products_make(&job->products, &job->build, published, bound, job->decision, error) ||
        !hs_depfile_add(&job->products, &job->build, &job->fresh, error))
        return false;
    /* A checked-in file keeps its comments and wildcards for as long as the verdict is skip. */
    if (job->reference_file.path && !hs_decision_compiles(job->decision))
        hs_products_spare(&job->products, job->build.arena, job->reference_file.path);
    return true;
}

static bool load_reference(hs_reference *out, size_t *excluded, hs_job *job, const hs_record *base,
                           hs_error *error)
{
    hs_build *build = &job->build;
    return (job->reference_file.path ? hs_reference_of_file(out, build, &job->reference_file, error)
                                     : hs_reference_of_record(out, build, base, error)) &&
           hs_filter_mark(excluded, job->filter, &out->bound, build->runtime, error);
}

static bool repeat(hs_job *job, const hs_record *own, const hs_run *run, hs_error *error)
{
    hs_reference reference;
    size_t excluded;
    job->decision = run->decision;
    job->is_repeat = true;
    for (size_t i = 0; i < job->fresh.files.count && !job->build.runtime; i++) {
        const hs_input *input = &job->fresh.files.items[i];
        if (input->reader->runtime &&
            !hs_build_set_runtime(&job->build, input->reader->runtime, input->file.path, error))
            return false;
    }
    return load_reference(&reference, &excluded, job, own, error) &&
           hs_build_use_default_runtime(&job->build, error) &&
           make_products(job, &reference.published, &reference.bound, error);
}

static hs_record *start_record(hs_job *job, const hs_record *base, const hs_record *own)
{
    hs_arena *arena = job->build.arena;
    hs_record *record = hs_record_new(arena, job->build.settings->target, job->target.revision);
    record->runtime = job->build.runtime->name;
    record->build = hs_json_own(arena, hs_build_describe(&job->build));
    if (!job->build.settings->no_record && !job->build.settings->dry_run)
        record->outline = hs_carry_outline(&job->build, base);
    for (size_t i = 0; own && i < own->runs.count; i++)
        HS_PUSH(arena, &record->runs, own->runs.items[i]);
    HS_PUSH(arena, &record->runs, (hs_run){job->digest.hex, job->decision});
    for (size_t i = 0; base && i < base->merged.count; i++)
        HS_PUSH(arena, &record->merged, base->merged.items[i]);
    for (size_t i = 0; i < job->fresh.files.count; i++)
        if (job->fresh.files.items[i].reader->is_tied_to_build &&
            !job->fresh.files.items[i].is_skipped)
            hs_record_note_merged(record, job->fresh.files.items[i].digest.hex);
    return record;
}

/* --base has passed over the revision's own record, whose entries must not be lost for that. */
static bool keep_own(hs_job *job, const hs_record *own, hs_reference *after, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    size_t excluded;
    hs_record *record = job->record;
    hs_record rest = *own;
    rest.runs.count = rest.gone.entries.count = 0;

    if (own->reference.entries.count)
        record->reference = hs_profile_without_absent(arena, &after->bound);
    return load_reference(after, &excluded, job, own, error) &&
           hs_record_unite(record, &rest, error) &&
           load_reference(after, &excluded, job, record, error);
}

static hs_question ask(const hs_job *job, const hs_reference *reference, const hs_merge *merge)
{
    const hs_settings *settings = job->build.settings;
    hs_question question = {.has_reference = reference->published.entries.count > 0,
                            .is_forced = settings->force};
    memcpy(question.changes, merge->changes, sizeof question.changes);
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        question.thresholds[kind] = hs_settings_threshold(settings, kind);
    hs_reference_count_carried(question.changes, reference);
    question.changes[HS_METHOD].unmatched += job->fresh.foreign.methods;
    question.changes[HS_CLASS].unmatched += job->fresh.foreign.classes;
    return question;
}

/* An update that has read nothing new says nothing of what is still in use. */
static void age(hs_reference *reference, const hs_job *job, uint32_t limit)
{
    if (job->fresh.held.entries.count)
        hs_reference_age(reference, &job->fresh.held);
    hs_profile_expire(&reference->pending, limit);
}

static bool decide(hs_job *job, const hs_record *base, const hs_record *own, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    hs_reference reference;
    size_t excluded;
    if (!read_fresh(job, base, error) || !load_reference(&reference, &excluded, job, base, error) ||
        !hs_build_use_default_runtime(&job->build, error))
        return false;
    hs_profile waiting = hs_profile_clone(arena, &reference.pending);
    uint32_t limit = job->build.settings->expire_after;
    if (limit)
        age(&reference, job, limit);
    hs_profile seen = reference.pending;
    hs_profile_unite(&seen, &job->fresh.profile);
    if (!hs_filter_drop(job->filter, &seen, job->build.runtime, error))
        return false;
    hs_origins_note_seen(&seen, job);

    hs_profile listed = reference.bound;
    hs_merge merge = hs_merge_profiles(arena, &reference.bound, &seen);
    if (limit)
        hs_merge_expire(&merge, &reference.bound, limit);
    hs_grounds grounds = {job->target.revision, base ? base->revision : NULL,
                          ask(job, &reference, &merge), &merge.added, &job->fresh};
    job->decision = hs_decision_make(&grounds, &job->build);
    if (hs_decision_compiles(job->decision)) {
        hs_origins_note_entered(&merge.compiled, job);
        reference = (hs_reference){merge.compiled, merge.compiled, {arena}};
    } else {
        reference.pending = merge.pending;
        if (excluded)
            hs_note("the patterns leave out %zu entries of the reference; they go at the next "
                    "compile, which --force brings about",
                    excluded);
    }

    if (job->target.store) {
        job->record = start_record(job, base, own);
        job->record->reference = reference.published;
        job->record->pending = reference.pending;
        bool is_own_passed_over = own && (!base || strcmp(base->revision, own->revision) != 0);
        hs_outcome outcome = {&listed, &waiting, &merge.compiled};
        if (!hs_origins_note_gone(job, &outcome, own, is_own_passed_over, error) ||
            (is_own_passed_over && !keep_own(job, own, &reference, error)))
            return false;
    }
    if (!make_products(job, &reference.published, &reference.bound, error))
        return false;
    if (job->record)
        job->record->receipt =
            hs_receipt_make(arena, job->build.settings, &job->receipt_key, &job->products);
    return true;
}

bool hs_job_decide(hs_job *job, hs_error *error)
{
    hs_record *own, *base;
    job->record = NULL;
    if (job->is_settled)
        return true;
    if (!read_own(&own, job, HS_RECORD_WHOLE, error))
        return false;
    job->own_sequence = own ? own->sequence : 0;
    const hs_run *run = own ? hs_record_find_run(own, job->digest.hex) : NULL;
    bool starts_from_own = own && !job->build.settings->base;
    job->carried = (hs_profile){job->build.arena};
    if (!hs_carry_record(own, starts_from_own ? &job->carried : NULL, &job->build, error))
        return false;
    if (run)
        return repeat(job, own, run, error);
    if (starts_from_own)
        return decide(job, own, own, error);
    return hs_carry_find_base(&base, &job->carried, &job->target, &job->build, error) &&
           decide(job, base, own, error);
}
