#include "engine/matching.h"

#include "base/task.h"

typedef struct hs_matching {
    hs_task task;
    hs_build build; /* a copy, with an arena of its own */
    hs_bytes old_outline;
    void *matches; /* NULL after a failure, and once they have been taken */
    hs_error error;
} matching;

static void match(void *own)
{
    matching *ahead = own;
    if (!ahead->build.runtime->carrier->match(&ahead->matches, &ahead->build, ahead->old_outline,
                                              &ahead->error))
        ahead->matches = NULL;
}

/* A job that fails must not free the outlines under the task. */
static void stop(void *own)
{
    matching *ahead = own;
    const hs_carrier *carrier = ahead->build.runtime->carrier;
    hs_task_cancel(&ahead->task);
    if (ahead->matches && carrier->free_matches)
        carrier->free_matches(ahead->matches);
}

bool hs_matching_start(hs_build *build, const hs_record *record)
{
    const hs_carrier *carrier = build->outline.size ? build->runtime->carrier : NULL;
    hs_bytes old = record->outline;
    if (!carrier || !carrier->can_work_ahead || !old.size || hs_text_equal(old, build->outline) ||
        (carrier->find_obstacle && carrier->find_obstacle(build, old, record->build)))
        return false;
    matching *ahead = HS_NEW(build->arena, matching, 1);
    *ahead = (matching){.build = *build, .old_outline = old};
    ahead->build.arena = hs_arena_child(build->arena);
    build->matching = ahead;
    hs_task_start(&ahead->task, match, ahead);
    hs_arena_defer(build->arena, stop, ahead);
    return true;
}

bool hs_matching_finish(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error)
{
    matching *ahead = build->matching;
    if (!ahead || ahead->old_outline.data != old_outline.data)
        return build->runtime->carrier->match(matches, build, old_outline, error);
    hs_task_wait(&ahead->task);
    *matches = ahead->matches;
    ahead->matches = build->matching = NULL;
    if (!*matches)
        *error = ahead->error;
    return *matches != NULL;
}
