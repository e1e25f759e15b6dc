#include "commands/update/job.h"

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
