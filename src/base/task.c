#include "base/task.h"

#include <stdatomic.h>

#include "base/arena.h"
#include "base/os/os.h"

enum { MOST_THREADS = 16, SHARE = 4096 };

/* These, and all but the work of a started task, need the lock. A thread is busy unless it waits.
 * Workers stay for later tasks: a new thread may wait milliseconds for its creator's core, where
 * one that is woken gets an idle one. */
static size_t cores, busy_threads = 1, idle_workers;
static hs_task *queue;

static bool can_run_next(void)
{
    cores = cores ? cores : HS_MIN(hs_os_count_cores(), MOST_THREADS);
    return queue && busy_threads < cores;
}

static void serve(void);

/* A task that gets no worker is left to its waiter. */
static void call_worker(void)
{
    static hs_os_work work = serve;
    if (can_run_next() && idle_workers)
        hs_os_threads_wake();
    else if (can_run_next())
        idle_workers += hs_os_thread_start(&work);
}

static void serve(void)
{
    hs_os_threads_lock();
    for (;;) {
        while (!can_run_next())
            hs_os_threads_sleep();
        hs_task *task = queue;
        queue = task->next;
        busy_threads++;
        idle_workers--;
        call_worker();
        hs_os_threads_unlock();
        task->work(task->context);
        hs_os_threads_lock();
        task->is_done = true;
        idle_workers++;
        if (task->is_awaited)
            hs_os_threads_wake(); /* and the waiter takes over the core */
        else
            busy_threads--;
    }
}

/* The link that leads to the task, or else the last one. */
static hs_task **find_in_queue(const hs_task *task)
{
    hs_task **link = &queue;
    while (*link && *link != task)
        link = &(*link)->next;
    return link;
}

static void enqueue(hs_task *task, bool comes_first, bool is_due)
{
    hs_os_threads_lock();
    hs_task **link = comes_first ? &queue : find_in_queue(NULL);
    task->next = *link;
    *link = task;
    if (is_due)
        call_worker();
    hs_os_threads_unlock();
}

void hs_task_start(hs_task *out, void (*work)(void *context), void *context)
{
    *out = (hs_task){work, context};
    enqueue(out, false, true);
}

void hs_task_start_first(hs_task *out, void (*work)(void *context), void *context)
{
    *out = (hs_task){work, context};
    enqueue(out, true, true);
}

void hs_task_leave_for_later(hs_task *out, void (*work)(void *context), void *context)
{
    *out = (hs_task){work, context};
    enqueue(out, false, false);
}

/* Takes it out of the queue and returns true, or else waits until it is done. */
static bool withdraw(hs_task *task)
{
    hs_os_threads_lock();
    hs_task **link = find_in_queue(task);
    bool is_queued = *link != NULL;
    if (is_queued) {
        *link = task->next;
    } else if (!task->is_done) {
        task->is_awaited = true;
        busy_threads--;
        call_worker();
        while (!task->is_done)
            hs_os_threads_sleep();
    }
    hs_os_threads_unlock();
    return is_queued;
}

void hs_task_wait(hs_task *task)
{
    if (task->work && withdraw(task))
        task->work(task->context);
    *task = (hs_task){0};
}

void hs_task_cancel(hs_task *task)
{
    if (task->work)
        withdraw(task);
    *task = (hs_task){0};
}

void hs_task_lend_core(void)
{
    hs_os_threads_lock();
    busy_threads--;
    call_worker();
    hs_os_threads_unlock();
}

void hs_task_take_core_back(void)
{
    hs_os_threads_lock();
    busy_threads++;
    hs_os_threads_unlock();
}

typedef struct loop {
    atomic_size_t next;
    size_t count;
    void (*work)(void *, size_t);
    void *context;
} loop;

/* Someone is waiting for the loop, so its helper does not queue behind other tasks. */
static void drain(void *shared)
{
    loop *items = shared;
    hs_task helper = {0};
    for (size_t index; (index = items->next++) < items->count;) {
        if (!helper.work && index + 1 < items->count)
            hs_task_start_first(&helper, drain, items);
        items->work(items->context, index);
    }
    hs_task_cancel(&helper);
}

void hs_task_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    drain(&(loop){0, count, work, context});
}

typedef struct shares {
    size_t count;
    void (*work)(void *, size_t, size_t);
    void *context;
} shares;

static void work_on_share(void *shared, size_t index)
{
    const shares *all = shared;
    all->work(all->context, index * SHARE, HS_MIN((index + 1) * SHARE, all->count));
}

void hs_task_in_shares(size_t count, void (*work)(void *context, size_t first, size_t end),
                       void *context)
{
    hs_task_parallel((count + SHARE - 1) / SHARE, work_on_share, &(shares){count, work, context});
}
