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

typedef struct queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *, size_t);
    void *context;
} queue;

static void drain(void *shared)
{
    queue *tasks = shared;
    for (size_t index; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->work(tasks->context, index);
}

void hs_process_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    queue tasks = {.count = count, .work = work, .context = context};
    size_t cores = count > 1 ? hs_os_count_cores() : 1;
    hs_os_run_on_threads(HS_MIN(count, cores), drain, &tasks);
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
