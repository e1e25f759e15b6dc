#include "commands/check/check.h"

#include "commands/check/android/folder.h"
#include "commands/check/android/removed.h"
#include "commands/check/android/strays.h"
#include "commands/check/target.h"

typedef struct run {
    hs_findings *findings;
    const hs_check_request *request;
    const hs_staged *staged; /* NULL without --staged */
    hs_stores *stores;
    hs_removed removed;
} run;

static hs_check_files no_files(const run *job)
{
    return (hs_check_files){.resolved.arena = job->findings->arena, .staged = job->staged};
}

static bool add_named(hs_check_files *files, const run *job, hs_error *error)
{
    const hs_strings *paths = &job->request->files;
    for (size_t i = 0; i < paths->count; i++) {
        hs_check_files found = no_files(job);
        if (!hs_check_files_add_named(&found, paths->items[i], error))
            return false;
        if (hs_file_kind_of(paths->items[i]) == HS_FILE_FOLDER)
            hs_check_choose_in_folder(&found, paths->items[i], &job->request->flags->apps);
        hs_check_files_unite(files, &found);
    }
    return true;
}

static bool check_files(const run *job, const hs_settings *target, hs_check_files *files,
                        hs_error *error)
{
    bool has_limit =
        target->max_missed_methods != HS_NO_LIMIT || target->max_missed_classes != HS_NO_LIMIT;
    return hs_check_files_read(files, has_limit, error) &&
           hs_check_target(job->findings, job->request, *target, files, &job->removed, job->stores,
                           error);
}

/* Adds those of `from` that `other` has, or those that it lacks. */
static void add_where(hs_check_files *to, const hs_check_files *from, const hs_check_files *other,
                      bool is_in_other)
{
    for (size_t i = 0; i < from->all.count; i++) {
        hs_text resolved = hs_text_of(from->all.items[i].resolved);
        if ((hs_names_find(&other->resolved, resolved) != HS_NONE) == is_in_other)
            hs_check_files_add(to, from->all.items[i]);
    }
}

/* Each target takes the files that it names. The rest are checked by the flags alone. */
static bool check_several(const run *job, const hs_settings_list *targets,
                          const hs_check_files *loose, hs_error *error)
{
    bool are_named = job->request->files.count > 0;
    hs_check_files claimed = no_files(job), rest = no_files(job);
    for (const hs_settings *target = targets->items; target < targets->items + targets->count;
         target++) {
        hs_check_files own = no_files(job), named = no_files(job);
        if (!hs_check_files_add_configured(&own, target, error))
            return false;
        add_where(&claimed, &own, &claimed, false);
        add_where(&named, loose, &own, true);
        if ((!are_named || named.all.count) &&
            !check_files(job, target, are_named ? &named : &own, error))
            return false;
    }
    add_where(&rest, loose, &claimed, false);
    hs_settings plain = *job->request->flags;
    plain.store = plain.store ? plain.store : "none";
    return rest.all.count == 0 || check_files(job, &plain, &rest, error);
}

bool hs_check(hs_findings *out, hs_arena *arena, const hs_settings_list *targets,
              const hs_check_request *request, hs_error *error)
{
    hs_staged staged;
    run job = {out, request, request->is_staged ? &staged : NULL, &(hs_stores){arena}};
    *out = (hs_findings){arena};
    if (job.staged &&
        (!hs_staged_open(&staged, arena, error) || !hs_removed_find(&job.removed, &staged, error)))
        return false;

    const hs_settings *first = &targets->items[0];
    hs_check_files files = no_files(&job);
    if (!add_named(&files, &job, error))
        return false;
    if (request->files.count == 0) {
        hs_settings own = *first;
        /* As a flag, it is what the files are compared with, and not one of them. */
        own.reference = request->flags->reference ? NULL : own.reference;
        if (targets->count == 1 && !hs_check_files_add_configured(&files, &own, error))
            return false;
        bool is_narrowed = !request->takes_all_targets && files.all.count;
        if (!is_narrowed && !hs_check_files_add_usual(&files, first->folder, error))
            return false;
    }
    out->is_strict = targets->count == 1 ? first->strict : request->flags->strict;
    hs_check_strays(out, &files.strays);
    return targets->count == 1 ? check_files(&job, first, &files, error)
                               : check_several(&job, targets, &files, error);
}
