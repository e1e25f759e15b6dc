#include "commands/update/lists.h"

#include "commands/update/depfile.h"
#include "engine/checked_in.h"

/* Whether it is what `--emit startup=` writes for a target with no startup list: the classes, and
 * the methods with the startup flag. */
static bool is_derived(const hs_profile *startup, const hs_profile *reference)
{
    for (hs_pairing pair = {.a = reference, .b = startup}; hs_pairing_next(&pair);) {
        bool belongs =
            pair.in_a && (pair.in_a->kind == HS_CLASS || (pair.in_a->flags & HS_STARTUP));
        if (belongs != (pair.in_b != NULL) || (belongs && pair.in_a->flags != pair.in_b->flags))
            return false;
    }
    return true;
}

/* With --reference, the startup list is kept in the file that `--emit startup=` names. Call it once
 * the reference is read. */
static bool read_checked_in_startup(hs_lists *lists, hs_job *job, hs_error *error)
{
    hs_build *build = &job->build;
    const hs_settings *settings = build->settings;
    const char *path = hs_products_find_emit(settings, HS_STARTUP_FORMAT);
    bool has_fresh = job->fresh_startup.held.entries.count > 0;
    hs_reference found;
    hs_file file;
    lists->startup = hs_reference_empty(build->arena);
    /* A run with none of these only ever writes the file. */
    if (!(has_fresh || hs_settings_follow(settings) || settings->old_apps.count) || !path ||
        hs_file_kind_of(path) != HS_FILE_REGULAR)
        return true;
    if (!hs_file_read(&file, build->arena, path, error) ||
        !hs_checked_in_read(&found, build, &file, error))
        return false;
    if (found.published.entries.count && !is_derived(&found.published, &lists->reference.published))
        lists->startup = found;
    else if (has_fresh && found.published.entries.count)
        lists->startup.file = file;
    return true;
}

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

bool hs_job_bind_lists(hs_start *start, hs_job *job, hs_error *error)
{
    hs_build *build = &job->build;
    hs_lists *lists = &start->lists;
    size_t ignored;
    bool are_read =
        job->reference_file.path
            ? hs_checked_in_read(&lists->reference, build, &job->reference_file, error) &&
                  read_checked_in_startup(lists, job, error)
            : hs_reference_of_record(&lists->reference, build, start->base, error) &&
                  hs_reference_of_startup(&lists->startup, build, start->base, error);
    return are_read && mark_excluded(&start->excluded, job, &lists->reference, error) &&
           mark_excluded(&ignored, job, &lists->startup, error);
}

bool hs_job_make_products(hs_job *job, const hs_start *start, const hs_lists *result,
                          hs_error *error)
{
    hs_build *build = &job->build;
    const hs_profile *startup = &result->startup.published;
    bool compiles = hs_decision_compiles(job->decision);
    return hs_products_make(&job->products, build, &result->reference, startup, job->decision,
                            error) &&
           hs_depfile_add(&job->products, build, &job->fresh, &job->fresh_startup, error) &&
           hs_checked_in_keep(&job->products, build, &start->lists.reference,
                              compiles ? &result->reference.published : NULL, error) &&
           hs_checked_in_keep(&job->products, build, &start->lists.startup,
                              compiles ? startup : NULL, error);
}
