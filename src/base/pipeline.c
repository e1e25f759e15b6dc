#include "base/pipeline.h"

#include <stdatomic.h>

#include "base/process.h"
#include "base/task.h"

typedef struct pipeline {
    size_t count;
    void (*prepare)(void *, size_t);
    bool (*use)(void *, size_t);
    void *context;
    atomic_size_t claimed, used;            /* how many items, from the first on */
    atomic_bool is_ready[HS_PIPELINE_LEAD]; /* by index, round and round */
    atomic_bool has_failed;
} pipeline;

/* Either thread prepares the next item, so they share the work however it is split between the
 * steps. One that is too far ahead has nothing to do for a while, and sleeps. Waking it for each
 * item, as tasks would, makes a tally a fifth slower. */
static void prepare_or_sleep(pipeline *line)
{
    size_t index = line->claimed;
    if (index == line->count || index >= line->used + HS_PIPELINE_LEAD) {
        hs_process_sleep(1);
    } else if (atomic_compare_exchange_strong(&line->claimed, &index, index + 1)) {
        line->prepare(line->context, index);
        line->is_ready[index % HS_PIPELINE_LEAD] = true;
    }
}

static void use_all(pipeline *line)
{
    for (size_t index = 0; index < line->count && !line->has_failed; line->used = ++index) {
        while (!atomic_exchange(&line->is_ready[index % HS_PIPELINE_LEAD], false))
            prepare_or_sleep(line);
        line->has_failed = !line->use(line->context, index);
    }
}

/* The first part needs no help, so this also works where they run one after the other. */
static void run_part(void *shared, size_t part)
{
    pipeline *line = shared;
    if (part == 0)
        use_all(line);
    while (line->claimed < line->count && !line->has_failed)
        prepare_or_sleep(line);
}

bool hs_pipeline_run(size_t count, void (*prepare)(void *context, size_t index),
                     bool (*use)(void *context, size_t index), void *context)
{
    pipeline line = {count, prepare, use, context};
    hs_task_parallel(count > HS_PIPELINE_LEAD ? 2 : 1, run_part, &line);
    return !line.has_failed;
}
