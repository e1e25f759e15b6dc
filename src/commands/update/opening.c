#include "commands/update/opening.h"

#include "base/path.h"
#include "base/task.h"
#include "commands/update/depfile.h"
#include "commands/update/digest.h"
#include "commands/update/idle_settings.h"
#include "commands/update/startup.h"
#include "engine/build.h"

typedef struct opening {
    hs_build build; /* with an arena of its own */
    hs_error *error;
    bool is_open;
} opening;

static void open_app(void *own)
{
    opening *app = own;
    app->is_open = hs_build_open(&app->build, app->build.arena, app->build.settings, app->error);
}

/* A revision that has a record may have had this run, and then needs nothing more. */
static bool can_read_ahead(hs_job *job)
{
    hs_record *own;
    hs_error ignored; /* it comes again in its turn */
    return job->build.settings->apps.count &&
           hs_job_read_own(&own, job, HS_RECORD_SUMMARY, &ignored) && !own &&
           hs_job_choose_base(job, &ignored);
}

/* The store uses the job's arena, so it is the app that goes to another thread. */
static void open_while_reading_base(opening *app, hs_job *job)
{
    hs_task task;
    hs_task_start_first(&task, open_app, app);
    hs_base_read_ahead(&job->base, &job->target);
    hs_task_wait(&task);
}

/* A large dex file inflates on one core, so others read what needs no app. */
static bool open_build(hs_job *job, hs_error *error)
{
    hs_arena *arena = job->build.arena;
    opening app = {{hs_arena_child(arena), job->build.settings}, error};
    bool reads_ahead = can_read_ahead(job);
    if (reads_ahead)
        hs_inputs_parse_ahead(&job->fresh);
    if (reads_ahead && job->base.sources.records.count)
        open_while_reading_base(&app, job);
    else
        open_app(&app);
    job->build = app.build;
    job->build.arena = arena;
    return app.is_open;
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
    job->own = own; /* so that a base which is chosen now is known to include it */
    if (!hs_job_can_adopt(&can_adopt, job, error))
        return false;
    if (can_adopt)
        return true;
    job->is_done_by_receipt = true;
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
    if (!open_build(out, error))
        return false;
    if (settings->reference &&
        !hs_file_read(&out->reference_file, arena, settings->reference, error))
        return hs_hint(error, "to start with no reference, make it an empty file");
    out->digest = hs_digest_of_run(&out->build, inputs);
    return true;
}
