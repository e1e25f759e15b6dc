#include "commands/update/outlining.h"

#include "base/task.h"
#include "engine/build.h"
#include "engine/carry.h"

typedef struct hs_outlining {
    hs_task task;
    hs_build build; /* a copy, with an arena of its own */
} outlining;

static void make_outline(void *build)
{
    hs_carry_outline(build, NULL);
}

static void cancel(void *task)
{
    hs_task_cancel(task);
}

/* A record of the same build has the outline already. */
static bool is_needed(hs_job *job)
{
    const hs_target *target = &job->target;
    if (!target->store || target->settings->no_carry)
        return false;
    if (job->base.sources.records.count == 0)
        return hs_job_may_record(job);
    hs_record *nearest;
    return hs_store_read(&nearest, target->store, target->settings->target,
                         job->base.sources.records.items[0].place.revision, HS_RECORD_SUMMARY,
                         &(hs_error){0}) &&
           nearest &&
           !json_equal(nearest->build,
                       hs_json_own(job->build.arena, hs_build_describe(&job->build)));
}

void hs_outlining_start(hs_job *job)
{
    hs_build *build = &job->build;
    const hs_carrier *carrier = build->apps.count ? build->runtime->carrier : NULL;
    if (!carrier || !carrier->can_work_ahead || !is_needed(job))
        return;
    outlining *ahead = job->outlining = HS_NEW(build->arena, outlining, 1);
    ahead->build = *build;
    ahead->build.arena = hs_arena_child(build->arena);
    hs_task_start(&ahead->task, make_outline, &ahead->build);
    /* A job that fails must not free the app under the task. */
    hs_arena_defer(build->arena, cancel, &ahead->task);
}

void hs_outlining_wait(hs_job *job)
{
    if (!job->outlining)
        return;
    hs_task_wait(&job->outlining->task);
    job->build.outline = job->outlining->build.outline;
}

void hs_outlining_finish(hs_job *job)
{
    if (!job->outlining)
        return;
    hs_outlining_wait(job);
    job->outlining = NULL;
    if (hs_job_may_record(job))
        hs_store_expect(job->target.store, job->build.outline);
    if (job->record)
        job->record->outline = job->build.outline;
}
