#include "commands/update/lists.h"

#include "commands/update/depfile.h"
#include "engine/build.h"
#include "engine/checked_in.h"

/* What a wildcard rule of the file matches stays in it, so the patterns cannot make that stale. */
static bool mark_excluded(size_t *count, hs_job *job, hs_reference *list, hs_error *error)
{
    const hs_runtime *runtime = job->build.runtime;
    if (!hs_filter_mark(count, job->filter, &list->bound, runtime, error))
        return false;
    if (*count == 0 || list->by_wildcards.entries.count == 0)
        return true;
    hs_profile kept = {job->build.arena};
    for (hs_pairing pair = {.a = &list->bound, .b = &list->by_wildcards}; hs_pairing_next(&pair);) {
        if (pair.in_b && pair.in_a->presence == HS_ABSENT)
            --*count;
        else
            hs_profile_add(&kept, *pair.in_a);
    }
    list->bound = kept;
    return true;
}

/* With no app, the fresh profiles are all that shows what a wildcard rule matches. */
static bool cover_fresh(hs_reference *list, hs_build *build, const hs_inputs *fresh,
                        hs_error *error)
{
    if (!list->has_open_wildcards)
        return true;
    hs_profile seen = hs_profile_clone(build->arena, &fresh->held);
    hs_profile_unite(&seen, &fresh->additions);
    return hs_checked_in_cover(list, build, &seen, error);
}

bool hs_job_bind_lists(hs_start *start, hs_job *job, hs_error *error)
{
    hs_build *build = &job->build;
    hs_lists *lists = &start->lists;
    size_t ignored;
    bool are_read =
        job->reference_file.path
            ? hs_checked_in_read(&lists->reference, build, &job->reference_file, error) &&
                  hs_checked_in_read_startup(&lists->startup, build, &lists->reference,
                                             job->fresh_startup.held.entries.count > 0, error)
            : hs_reference_of_record(&lists->reference, build, start->base, error) &&
                  hs_reference_of_startup(&lists->startup, build, start->base, error);
    if (job->reference_file.path)
        start->previous =
            (hs_previous){.entries = lists->reference.published,
                          .is_measured = build->old && hs_build_can_measure(build->old)};
    return are_read && cover_fresh(&lists->reference, build, &job->fresh, error) &&
           cover_fresh(&lists->startup, build, &job->fresh_startup, error) &&
           mark_excluded(&start->excluded, job, &lists->reference, error) &&
           mark_excluded(&ignored, job, &lists->startup, error);
}

bool hs_job_make_products(hs_job *job, const hs_start *start, const hs_lists *result,
                          hs_error *error)
{
    hs_build *build = &job->build;
    const hs_profile *startup = &result->startup.published;
    bool compiles = hs_decision_compiles(job->decision);
    hs_reference shipped = result->reference;
    hs_reference_take_in_parts(&shipped);
    return hs_products_make(&job->products, build, &shipped, startup, job->decision, error) &&
           hs_depfile_add(&job->products, build, &job->fresh, &job->fresh_startup, error) &&
           hs_checked_in_keep(&job->products, build, &start->lists.reference,
                              compiles ? &result->reference.published : NULL, error) &&
           hs_checked_in_keep(&job->products, build, &start->lists.startup,
                              compiles ? startup : NULL, error);
}
