#include "commands/update/decide.h"

#include "base/path.h"
#include "commands/update/origins.h"
#include "commands/update/record.h"
#include "engine/build.h"
#include "engine/carry.h"
#include "engine/tally_file.h"
#include "profile/merge.h"

enum { MOST_INPUTS = 100, MOST_PACKAGES = 10 };

/* Step 1. There are several records after a git merge or an adoption, and none with --reference.
 */
static bool find_reference(hs_records *bases, hs_job *job, hs_error *error)
{
    return hs_job_choose_base(job, error) && hs_base_read(bases, &job->base, &job->target, error);
}

static bool read_fresh(hs_job *job, const hs_record *base, hs_error *error)
{
    hs_inputs *fresh = &job->fresh;
    fresh->base = base;
    if (job->has_read_fresh)
        return true;
    /* A record notes which of several profiles brought an entry, and only a tally can tell. */
    bool are_several = fresh->files.count > 1 ||
                       (fresh->files.count && fresh->files.items[0].reader == &hs_tally_reader);
    if (job->target.store && are_several)
        fresh->tally = hs_tally_new(fresh->arena);
    job->has_read_fresh = hs_inputs_read(fresh, &job->build, error);
    return job->has_read_fresh;
}

/* Step 2. Carries the records to this build, and binds the fresh profiles and the reference to it.
 */
static bool bind_to_app(hs_start *out, hs_job *job, const hs_records *bases, const hs_record *own,
                        hs_error *error)
{
    hs_build *build = &job->build;
    hs_record *base;
    *out = (hs_start){.own = own, .carried.arena = build->arena};
    if (!hs_carry_and_unite(&base, &out->carried, bases, build, error))
        return false;
    out->base = base;
    return read_fresh(job, base, error) &&
           hs_job_bind_reference(&out->reference, &out->excluded, job, base, error) &&
           hs_build_use_default_runtime(build, error);
}

/* Step 3. Merges what is pending and what is fresh with the reference. With --expire-after, it also
 * ages the entries. */
static bool merge_fresh(hs_merge *out, hs_job *job, hs_reference *reference, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    uint32_t age_limit = job->build.settings->expire_after;
    hs_profile incoming = hs_profile_clone(arena, &reference->pending);
    if (hs_job_ages(job)) {
        hs_reference_age(reference, &job->fresh.held);
        hs_profile_age(&incoming, &job->fresh.held);
    }
    if (age_limit)
        hs_profile_expire(&incoming, age_limit);
    hs_profile_unite(&incoming, &job->fresh.profile);
    if (!hs_filter_drop(job->filter, &incoming, job->build.runtime, error))
        return false;
    hs_origins_note_seen(&incoming, job);

    *out = hs_merge_profiles(arena, &reference->bound, &incoming);
    if (age_limit)
        hs_merge_expire(out, &reference->bound, age_limit);
    hs_reference_count_carried(out->changes, reference);
    out->changes[HS_METHOD].unmatched += job->fresh.foreign.methods;
    out->changes[HS_CLASS].unmatched += job->fresh.foreign.classes;
    return true;
}

static const char *as_utf8(hs_arena *arena, const char *string)
{
    return string ? hs_text_as_utf8(arena, hs_text_of(string)).data : NULL;
}

static void list_inputs(hs_decision *decision, const hs_inputs *fresh)
{
    decision->input_count = fresh->files.count;
    decision->skipped_count = fresh->skipped;
    for (size_t i = 0; i < HS_MIN(fresh->files.count, MOST_INPUTS); i++) {
        const hs_input *input = &fresh->files.items[i];
        hs_decision_input listed = {
            .name = as_utf8(fresh->arena, hs_path_name(input->file.path)),
            .format = input->reader->name,
            .digest = input->digest.hex,
            .status = input->is_skipped       ? HS_INPUT_SKIPPED
                      : input->is_passed_over ? HS_INPUT_MERGED_BEFORE
                                              : HS_INPUT_READ,
            .methods = input->size.methods,
            .classes = input->size.classes,
        };
        HS_PUSH(fresh->arena, &decision->inputs, listed);
    }
}

/* Step 4. Holds the merge's counts against the thresholds. */
static const hs_decision *decide(hs_job *job, const hs_start *start, const hs_merge *merge)
{
    hs_build *build = &job->build;
    hs_decision *decision = HS_NEW(build->arena, hs_decision, 1);
    hs_verdict_input numbers = {.has_reference = start->reference.published.entries.count > 0,
                                .is_forced = build->settings->force};
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++) {
        numbers.changes[kind] = decision->changes[kind] = merge->changes[kind];
        numbers.thresholds[kind] = hs_settings_threshold(build->settings, kind);
        decision->thresholds[kind] = hs_verdict_threshold(&numbers, kind);
    }
    hs_reason reason = hs_verdict_decide(&numbers);
    decision->verdict = hs_reason_compiles(reason) ? HS_VERDICT_COMPILE : HS_VERDICT_SKIP;
    decision->reason = hs_reason_name(reason);

    decision->target = build->settings->target;
    decision->revision = as_utf8(build->arena, job->target.revision);
    decision->base = start->base ? job->base.revision : NULL;
    decision->adopted = hs_base_list_adopted(build->arena, &job->base);
    decision->left_behind = job->base.sources.left_behind;
    decision->runtime = build->runtime->name;
    decision->app = hs_json_own(build->arena, hs_build_describe(build));
    decision->packages =
        hs_groups_count(build->arena, &merge->added, build->runtime, MOST_PACKAGES);
    list_inputs(decision, &job->fresh);
    return decision;
}

/* Step 5. After a compile the merged set is the reference. After a skip the old one stays, and what
 * is new waits in pending. */
static bool write_and_record(hs_job *job, const hs_start *start, hs_merge *merge, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    hs_reference result = {start->reference.published, start->reference.bound, merge->pending};
    if (hs_decision_compiles(job->decision)) {
        hs_origins_note_entered(&merge->compiled, job);
        result = (hs_reference){
            .published = merge->compiled, .bound = merge->compiled, .pending.arena = arena};
    } else if (start->excluded) {
        hs_note("the patterns leave out %zu entries of the reference; they go at the next "
                "compile, which --force brings about",
                start->excluded);
    }
    if ((job->target.store && !hs_job_make_record(job, &result, start, &merge->compiled, error)) ||
        !hs_job_make_products(job, &result, error))
        return false;
    if (job->record)
        job->record->receipt =
            hs_receipt_make(arena, job->build.settings, &job->receipt_key, &job->products);
    return true;
}

static bool take_five_steps(hs_job *job, hs_record *own, hs_error *error)
{
    hs_records bases;
    hs_start start;
    hs_merge merge;
    if (!find_reference(&bases, job, error) || !bind_to_app(&start, job, &bases, own, error) ||
        !merge_fresh(&merge, job, &start.reference, error))
        return false;
    job->decision = decide(job, &start, &merge);
    return write_and_record(job, &start, &merge, error);
}

/* A run that the record has seen gets the same decision, and the outputs of the current reference.
 */
static bool repeat(hs_job *job, const hs_record *own, const hs_run *run, hs_error *error)
{
    hs_build *build = &job->build;
    hs_reference reference;
    size_t excluded;
    job->decision = hs_decision_from_json(build->arena, run->decision);
    job->is_repeat = true;
    /* The fresh files are not read again, but their kind still shows the runtime. */
    for (size_t i = 0; i < job->fresh.files.count && !build->runtime; i++) {
        const hs_input *input = &job->fresh.files.items[i];
        if (input->reader->runtime &&
            !hs_build_set_runtime(build, input->reader->runtime, input->file.path, error))
            return false;
    }
    return hs_job_bind_reference(&reference, &excluded, job, own, error) &&
           hs_build_use_default_runtime(build, error) &&
           hs_job_make_products(job, &reference, error);
}

/* The last run of the job's inputs, or NULL. Each later run of them has the hash of the digest
 * before, so this also sets the digest for one more. */
static const hs_run *find_last_run(hs_job *job, const hs_record *own)
{
    const hs_run *last = NULL;
    job->run_digest = job->digest.hex;
    for (const hs_run *run; own && (run = hs_record_find_run(own, job->run_digest)) != NULL;) {
        last = run;
        job->run_digest =
            hs_format(job->build.arena, "%s", hs_digest_of(hs_text_of(run->digest)).hex);
    }
    return last;
}

bool hs_job_decide(hs_job *job, hs_error *error)
{
    hs_record *own;
    bool can_adopt = false;
    job->record = NULL;
    if (job->is_done_by_receipt)
        return true;
    if (!hs_job_read_own(&own, job, HS_RECORD_CHANGES, error))
        return false;
    const hs_run *run = find_last_run(job, own);
    job->own = own;
    job->is_rerun = run != NULL;
    if (run && !hs_job_can_adopt(&can_adopt, job, error))
        return false;
    bool repeats = run && !can_adopt;
    /* Otherwise its entries come with the base. */
    if (own && (repeats || job->build.settings->base) &&
        !(hs_job_read_own(&own, job, HS_RECORD_WHOLE, error) &&
          hs_carry_record(own, NULL, &job->build, error)))
        return false;
    return repeats ? repeat(job, own, run, error) : take_five_steps(job, own, error);
}
