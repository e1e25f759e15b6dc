#include "commands/update/merging.h"

#include "commands/update/origins.h"

/* Gives what is pending, once that and the list are one update older. */
static hs_profile age(hs_job *job, hs_reference *list, const hs_inputs *fresh)
{
    hs_profile pending = hs_profile_clone(job->build.arena, &list->pending);
    if (hs_job_age_limit(job) && fresh->held.entries.count && !job->is_rerun) {
        hs_profile held = hs_profile_clone(job->build.arena, &fresh->held);
        hs_profile_unite(&held, &list->by_wildcards);
        hs_reference_age(list, &held);
        hs_profile_age(&pending, &held);
    }
    if (hs_job_age_limit(job))
        hs_profile_expire(&pending, hs_job_age_limit(job));
    return pending;
}

bool hs_job_merge(hs_merge *out, hs_job *job, hs_reference *list, const hs_inputs *fresh,
                  hs_error *error)
{
    hs_arena *arena = job->build.arena;
    bool follows = hs_settings_follow(job->build.settings) && fresh->held.entries.count;
    /* A wildcard rule stays in its file, so what it matches is part of every recording. */
    hs_profile incoming =
        follows ? hs_profile_clone(arena, &list->by_wildcards) : age(job, list, fresh);
    hs_profile_unite(&incoming, &fresh->profile);
    if (!hs_filter_drop(job->filter, &incoming, job->build.runtime, error))
        return false;
    hs_origins_note_seen(&incoming, job, fresh);
    *out = (follows ? hs_merge_follow : hs_merge_profiles)(arena, &list->bound, &incoming);
    if (hs_job_age_limit(job))
        hs_merge_expire(out, &list->bound, hs_job_age_limit(job));
    hs_reference_count_carried(out->changes, list);
    out->changes[HS_METHOD].unmatched += fresh->foreign.methods;
    out->changes[HS_CLASS].unmatched += fresh->foreign.classes;
    return true;
}
