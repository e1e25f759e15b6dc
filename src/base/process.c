#include "base/process.h"

#include <stdatomic.h>

#include "base/child.h"
#include "base/os/os.h"

void hs_process_start(void)
{
    if (!hs_os_start())
        hs_out_of_memory();
}

hs_strings hs_process_arguments(hs_arena *arena, char *const *words)
{
    hs_strings all = {0};
    for (words = hs_os_arguments(words); *words; words++)
        HS_PUSH(arena, &all, *words);
    if (!all.count)
        HS_PUSH(arena, &all, "");
    return all;
}

const char *hs_process_variable(const char *name)
{
    const char *value = hs_os_variable(name);
    return value && *value ? value : NULL;
}

void hs_process_sleep(unsigned milliseconds)
{
    hs_os_sleep(milliseconds);
}

enum { MOST_THREADS = 16 };

/* Those that have work, and are not waiting for another. */
static atomic_size_t busy_threads = 1;

static void run_task(void *own)
{
    const hs_task *task = own;
    task->work(task->context);
    busy_threads--;
}

void hs_task_start(hs_task *out, void (*work)(void *context), void *context)
{
    *out = (hs_task){work, context};
    busy_threads++;
    out->thread = hs_os_thread_start(run_task, out);
}

void hs_task_wait(hs_task *task)
{
    if (task->thread) {
        busy_threads--;
        hs_os_thread_join(task->thread);
        busy_threads++;
    } else if (task->work) {
        run_task(task);
    }
    *task = (hs_task){0};
}

typedef struct queue {
    atomic_size_t next;
    size_t count, cores;
    void (*work)(void *, size_t);
    void *context;
} queue;

/* More threads than cores would slow down the one that the job is waiting for. */
static void drain(void *shared)
{
    queue *items = shared;
    hs_task helper = {0};
    for (size_t index; (index = items->next++) < items->count;) {
        if (!helper.work && index + 1 < items->count && busy_threads < items->cores)
            hs_task_start(&helper, drain, items);
        items->work(items->context, index);
    }
    hs_task_wait(&helper);
}

void hs_process_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    size_t cores = count > 1 ? hs_os_count_cores() : 1;
    drain(&(queue){0, count, HS_MIN(cores, MOST_THREADS), work, context});
}

typedef struct shares {
    size_t count;
    void (*work)(void *, size_t, size_t);
    void *context;
} shares;

enum { SHARE = 4096 };

static void work_on_share(void *shared, size_t index)
{
    const shares *all = shared;
    all->work(all->context, index * SHARE, HS_MIN((index + 1) * SHARE, all->count));
}

void hs_process_in_shares(size_t count, void (*work)(void *context, size_t first, size_t end),
                          void *context)
{
    hs_process_parallel((count + SHARE - 1) / SHARE, work_on_share,
                        &(shares){count, work, context});
}

static bool run(hs_finished *out, hs_arena *arena, const char *const *arguments, hs_text input,
                hs_child_messages messages, hs_error *error)
{
    hs_child *child;
    if (!hs_child_start(&child, arena, arguments, (hs_strings){0}, messages, error))
        return false;
    hs_child_send(child, input);
    bool done = hs_child_read_to_end(&out->output, child, error);
    out->status = hs_child_stop(child);
    return done;
}

bool hs_process_run(hs_finished *out, hs_arena *arena, const char *const *arguments,
                    hs_error *error)
{
    return run(out, arena, arguments, HS_TEXT(""), HS_MESSAGES_IN_OUTPUT, error);
}

bool hs_process_filter(hs_finished *out, hs_arena *arena, const char *const *arguments,
                       hs_text input, hs_error *error)
{
    return run(out, arena, arguments, input, HS_MESSAGES_SHOWN, error);
}
