#include "commands/update/decide.h"

#include "base/path.h"
#include "commands/update/counted.h"
#include "commands/update/effect.h"
#include "commands/update/guards.h"
#include "commands/update/idle_settings.h"
#include "commands/update/lists.h"
#include "commands/update/merging.h"
#include "commands/update/notes.h"
#include "commands/update/origins.h"
#include "commands/update/outlining.h"
#include "commands/update/record.h"
#include "commands/update/recording.h"
#include "commands/update/startup.h"
#include "engine/build.h"
#include "engine/carry.h"
#include "engine/matching.h"
#include "engine/tally_file.h"

enum { MOST_INPUTS = 100, MOST_PACKAGES = 10 };

/* Step 1. There are several records after a git merge or an adoption, and none with --reference.
 */
static bool find_reference(hs_records *bases, hs_job *job, hs_error *error)
{
    if (!hs_job_choose_base(job, error))
        return false;
    hs_outlining_start(job);
    return hs_base_read(bases, &job->base, &job->target, error);
}

static bool read_fresh(hs_job *job, const hs_start *start, hs_error *error)
{
    hs_inputs *fresh = &job->fresh;
    bool is_last_followed = hs_recording_is_last_followed(job, start->base);
    fresh->base = start->base;
    fresh->replace_reference = hs_settings_follow(job->build.settings) && !is_last_followed;
    /* A recording from before a rename may no longer fit, and is then passed over. */
    fresh->may_misfit = job->fresh_startup.may_misfit =
        is_last_followed && (start->carried.entries.count || start->base->followed.has_carried);
    if (job->has_read_fresh)
        return true;
    /* A record notes which of several profiles brought an entry, and only a tally can tell. */
    bool are_several = fresh->files.count > 1 ||
                       (fresh->files.count && fresh->files.items[0].reader == &hs_tally_reader);
    if (job->target.store && are_several)
        fresh->tally = hs_tally_new(fresh->arena);
    job->has_read_fresh = hs_inputs_read(fresh, &job->build, error) &&
                          hs_startup_read_inputs(&job->fresh_startup, fresh, &job->build, error);
    return job->has_read_fresh;
}

/* Matching takes one core, so the fresh profiles are read meanwhile. That must wait if it depends
 * on what carrying gives: for several records, and for a recording that the record has followed. */
static bool prepare_to_carry(hs_job *job, const hs_records *bases, hs_error *error)
{
    hs_record *only = bases->count == 1 ? bases->items[0] : NULL;
    hs_outlining_wait(job);
    if (only && !hs_recording_is_last_followed(job, only) && hs_matching_start(&job->build, only) &&
        !read_fresh(job, &(hs_start){only}, error))
        return false;
    hs_outlining_finish(job);
    return true;
}

/* Step 2. Carries the records to this build, and binds the fresh profiles and the reference to it.
 */
static bool bind_to_app(hs_start *out, hs_job *job, const hs_records *bases, const hs_record *own,
                        hs_error *error)
{
    hs_build *build = &job->build;
    hs_record *base;
    *out = (hs_start){.own = own, .carried.arena = build->arena};
    /* With nothing to carry, only the new record needs the outline. */
    if ((bases->count || own) && !prepare_to_carry(job, bases, error))
        return false;
    if (!hs_previous_find(&out->previous, &base, &out->carried, bases, &job->base, &job->target,
                          build, error))
        return false;
    out->base = base;
    if (!read_fresh(job, out, error))
        return false;
    hs_recording_follow_or_pass_over(job, out);
    hs_tell_idle_patterns(build, &job->fresh.held);
    hs_tell_of_uncounted(build, &job->fresh.held);
    return hs_job_bind_lists(out, job, error) && hs_build_use_default_runtime(build, error);
}

/* Step 3. Merges what is pending and what is fresh with the reference, and with the startup list.
 */
static bool merge_fresh(hs_merge *out, hs_merge *of_startup, hs_job *job, hs_lists *lists,
                        hs_error *error)
{
    return hs_job_merge(out, job, &lists->reference, &job->fresh, error) &&
           hs_job_merge(of_startup, job, &lists->startup, &job->fresh_startup, error);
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
static hs_decision *decide(hs_job *job, const hs_start *start, hs_merge *merge)
{
    hs_build *build = &job->build;
    hs_decision *decision = HS_NEW(build->arena, hs_decision, 1);
    hs_verdict_input numbers = {.has_reference = hs_reference_lists_any(&start->lists.reference),
                                .is_forced = build->settings->force,
                                .is_translated = build->has_translated};
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++) {
        numbers.changes[kind] = decision->changes[kind] = merge->changes[kind];
        numbers.thresholds[kind] = hs_settings_threshold(build->settings, kind);
        decision->thresholds[kind] = hs_verdict_threshold(&numbers, kind);
    }
    hs_reason reason = hs_verdict_decide(&numbers);
    decision->verdict = hs_reason_compiles(reason) ? HS_VERDICT_COMPILE : HS_VERDICT_SKIP;
    decision->reason = hs_reason_name(reason);

    decision->follows = hs_settings_follow(build->settings);
    decision->target = build->settings->target;
    decision->revision = as_utf8(build->arena, job->target.revision);
    decision->base = start->base ? job->base.revision : NULL;
    decision->adopted = hs_base_list_adopted(build->arena, &job->base);
    decision->left_behind = job->base.sources.left_behind;
    decision->runtime = build->runtime->name;
    decision->app = hs_json_own(build->arena, hs_build_describe(build));
    decision->packages =
        hs_groups_count(build->arena, &merge->added, build->runtime, MOST_PACKAGES);
    decision->is_measured = hs_build_can_measure(build);
    decision->code_bytes = hs_build_measure(&merge->compiled, build);
    list_inputs(decision, &job->fresh);
    return decision;
}

/* The list after a compile, or else after a skip. */
static hs_reference result_of(const hs_reference *before, const hs_merge *merge, bool compiles)
{
    hs_reference after = hs_reference_empty(merge->compiled.arena);
    after.published = compiles ? merge->compiled : before->published;
    after.bound = compiles ? merge->compiled : before->bound;
    after.pending = compiles ? after.pending : merge->pending;
    return after;
}

/* The effect is worked out while the reference is encoded, and its memory is then free for the
 * record's account. */
static bool tell_changes(hs_account *out, hs_job *job, hs_decision *decision, hs_start *start,
                         const hs_merge *merge, const hs_lists *result, hs_error *error)
{
    hs_effect *effect = hs_effect_start(job, start, merge);
    out->encoded_reference = hs_job_encode_reference(job, start, result);
    decision->effect = hs_effect_finish(effect, job->build.arena);
    if (start->base)
        hs_profile_release(&start->previous.entries);
    return !job->target.store || hs_job_make_account(out, job, start, merge, error);
}

/* Makes room for the outputs. The lists of a --reference file are still needed to edit it. */
static void release_the_past(hs_start *start, hs_merge *merge, bool compiles)
{
    hs_profile_release(&merge->added);
    if (compiles)
        hs_profile_release(&merge->pending);
    if (start->base && compiles) {
        hs_profile_release(&start->lists.reference.published);
        hs_profile_release(&start->lists.reference.bound);
    }
}

/* Step 5. After a compile the merged set is the reference, if it passes the guards. After a skip
 * the old one stays, and what is new waits in pending. */
static bool write_and_record(hs_job *job, hs_decision *decision, hs_start *start, hs_merge *merge,
                             const hs_merge *of_startup, hs_error *error)
{
    const hs_lists *before = &start->lists;
    bool compiles = hs_decision_compiles(decision);
    /* A recording with nothing hot in it is the worst collapse, though its verdict is skip. */
    bool is_emptied =
        hs_job_follows(job) && strcmp(decision->reason, hs_reason_name(HS_REASON_EMPTY)) == 0;
    if ((compiles || is_emptied) &&
        !hs_guards_check(job, &before->reference, &merge->compiled, error))
        return false;
    if (compiles) {
        hs_origins_note_entered(&merge->compiled, job);
        hs_guards_watch_startup(&job->build, &before->startup, &of_startup->compiled);
    } else {
        hs_tell_what_waits(job, start, merge, of_startup);
    }
    /* A first startup list replaces nothing, so it does not wait for a compile. */
    hs_lists result = {result_of(&before->reference, merge, compiles),
                       result_of(&before->startup, of_startup,
                                 compiles || !hs_reference_lists_any(&before->startup))};
    hs_tell_of_synthetic(&job->build, &result.reference.bound);
    decision->startup_rules = result.startup.published.entries.count;
    job->decision = decision;
    hs_account account;
    if (!tell_changes(&account, job, decision, start, merge, &result, error))
        return false;
    release_the_past(start, merge, compiles);
    if ((job->target.store && !hs_job_make_record(job, &result, start, merge, &account, error)) ||
        !hs_job_make_products(job, start, &result, error))
        return false;
    hs_outlining_finish(job);
    if (job->record)
        job->record->receipt = hs_receipt_make(job->build.arena, job->build.settings,
                                               &job->receipt_key, &job->products);
    return true;
}

static bool take_five_steps(hs_job *job, hs_record *own, hs_error *error)
{
    hs_records bases;
    hs_start start;
    hs_merge merge, of_startup;
    return find_reference(&bases, job, error) && bind_to_app(&start, job, &bases, own, error) &&
           merge_fresh(&merge, &of_startup, job, &start.lists, error) &&
           write_and_record(job, decide(job, &start, &merge), &start, &merge, &of_startup, error);
}

/* A run that the record has seen gets the same decision, and the outputs of the current reference.
 */
static bool repeat(hs_job *job, const hs_record *own, const hs_run *run, hs_error *error)
{
    hs_build *build = &job->build;
    hs_start start = {own};
    job->decision = hs_decision_from_json(build->arena, run->decision);
    job->repeated = run;
    /* The fresh files are not read again, but their kind still shows the runtime. */
    for (size_t i = 0; i < job->fresh.files.count && !build->runtime_cause; i++) {
        const hs_input *input = &job->fresh.files.items[i];
        if (input->reader->runtime &&
            !hs_build_set_runtime(build, input->reader->runtime, input->file.path, error))
            return false;
    }
    return hs_job_bind_lists(&start, job, error) && hs_build_use_default_runtime(build, error) &&
           hs_job_make_products(job, &start, &start.lists, error);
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
    /* A base that was chosen before another process wrote this record would lack it. */
    job->has_base = job->has_base && (job->own || !own);
    job->own = own;
    job->is_rerun = run != NULL;
    if (run && !hs_job_can_adopt(&can_adopt, job, error))
        return false;
    /* A recording that another has replaced since is followed anew. */
    bool is_replaced = run && hs_settings_follow(job->build.settings) && job->fresh.files.count &&
                       !hs_recording_is_last_followed(job, own);
    bool repeats = run && !can_adopt && !is_replaced;
    /* Otherwise its entries come with the base. */
    if (own && (repeats || job->build.settings->base) &&
        !(hs_job_read_own(&own, job, HS_RECORD_WHOLE, error) &&
          hs_carry_record(own, NULL, &job->build, error)))
        return false;
    return repeats ? repeat(job, own, run, error) : take_five_steps(job, own, error);
}
