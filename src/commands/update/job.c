#include "commands/update/job.h"

#include "base/path.h"
#include "commands/update/depfile.h"
#include "commands/update/digest.h"
#include "commands/update/idle_settings.h"
#include "commands/update/startup.h"
#include "engine/build.h"

bool hs_job_read_own(hs_record **out, const hs_job *job, hs_record_depth depth, hs_error *error)
{
    const hs_target *target = &job->target;
    *out = NULL;
    return !target->store || hs_store_read(out, target->store, target->settings->target,
                                           target->revision, depth, error);
}

bool hs_job_choose_base(hs_job *job, hs_error *error)
{
    job->has_base = job->has_base || hs_base_choose(&job->base, &job->target, true, error);
    return job->has_base;
}

bool hs_job_can_adopt(bool *out, hs_job *job, hs_error *error)
{
    *out = false;
    if (job->build.settings->base)
        return true;
    if (!hs_job_choose_base(job, error))
        return false;
    *out = job->base.sources.records.count > 1;
    return true;
}

static bool try_receipt(hs_job *job, hs_digest inputs, hs_error *error)
{
    hs_build *build = &job->build;
    hs_record *own;
    job->receipt_key = hs_receipt_key_of(build->settings, inputs);
    if (!job->receipt_key.runtime)
        return true;
    if (!hs_job_read_own(&own, job, HS_RECORD_SUMMARY, error))
        return false;
    if (!own || own->runs.count == 0 ||
        !hs_receipt_find_outputs(&job->products, build->arena, build->settings, &job->receipt_key,
                                 own->receipt))
        return true;
    bool can_adopt;
    if (!hs_job_can_adopt(&can_adopt, job, error))
        return false;
    if (can_adopt)
        return true;
    job->is_done_by_receipt = true;
    job->own = own;
    job->repeated = &own->runs.items[own->runs.count - 1];
    job->decision = hs_decision_of_record(build->arena, own);
    return hs_depfile_add(&job->products, build, &job->fresh, &job->fresh_startup, error);
}

/* What the run writes, resolved. A folder of fresh profiles may hold all that. */
static hs_strings list_own_paths(hs_arena *arena, const hs_settings *settings)
{
    hs_strings paths = hs_products_list_paths(arena, settings);
    if (settings->store)
        HS_PUSH(arena, &paths, settings->store);
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = hs_path_resolve(arena, paths.items[i]);
    return paths;
}

bool hs_job_open(hs_job *out, hs_stores *stores, const hs_settings *settings, hs_error *error)
{
    hs_arena *arena = stores->arena;
    *out = (hs_job){.build = {arena, settings}, .fresh = {arena, list_own_paths(arena, settings)}};
    out->fresh_startup = out->fresh;
    if (!hs_filter_compile(&out->filter, arena, settings, error) ||
        !hs_target_open(&out->target, stores, settings, error) ||
        !hs_inputs_list(&out->fresh, &settings->fresh, error) ||
        !hs_startup_list_inputs(&out->fresh_startup, &settings->fresh_startup, error))
        return false;
    hs_tell_idle_settings(&out->target, &out->fresh);
    hs_digest inputs = hs_digest_of_inputs(&out->fresh, &out->fresh_startup, settings);
    if (out->target.store && !try_receipt(out, inputs, error))
        return false;
    if (out->is_done_by_receipt)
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
    if (!hs_job_read_own(&own, job, HS_RECORD_SUMMARY, error))
        return false;
    /* A sync that unites it with another clone's may leave its sequence number as it is. */
    *out = own && job->own
               ? own->sequence != job->own->sequence || own->runs.count != job->own->runs.count ||
                     own->lineage.count != job->own->lineage.count
               : own != job->own;
    return true;
}

void hs_job_release(hs_job *job)
{
    hs_products_release(&job->products);
    /* It may share its list with `held`. */
    hs_profile_release(&job->fresh.profile);
    job->fresh.held = job->fresh.profile;
}
