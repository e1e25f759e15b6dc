/* Work on other threads. No more threads are busy than there are cores, since more would slow down
 * the one that the job is waiting for. */
#ifndef HS_BASE_TASK_H
#define HS_BASE_TASK_H

#include <stdbool.h>
#include <stddef.h>

/* Work that runs beside its caller's. The two share no arena, and nothing that either changes. */
typedef struct hs_task {
    void (*work)(void *context);
    void *context;
    struct hs_task *next; /* in the queue for a core */
    bool is_done, is_awaited;
} hs_task;

/* It runs once a core is idle, after those that were started before it. *out may not move until it
 * has been waited for. */
void hs_task_start(hs_task *out, void (*work)(void *context), void *context);
/* The same, but before those. */
void hs_task_start_first(hs_task *out, void (*work)(void *context), void *context);
/* Queues it, and calls no idle core. So a parallel loop that follows gets that core first. */
void hs_task_leave_for_later(hs_task *out, void (*work)(void *context), void *context);
/* Does the work itself if no core has taken it. Does nothing for a task that is all zeroes, or that
 * has been waited for. */
void hs_task_wait(hs_task *task);
/* The same, but work that no core has taken is left undone. */
void hs_task_cancel(hs_task *task);

/* Around a wait for the disk, so that a task can start meanwhile. */
void hs_task_lend_core(void);
void hs_task_take_core_back(void);

/* Calls work(context, i) for each i below `count`, here and on any core that is or gets idle. */
void hs_task_parallel(size_t count, void (*work)(void *context, size_t index), void *context);
/* The same for many small items: each call gets the few thousand from `first` up to `end`. */
void hs_task_in_shares(size_t count, void (*work)(void *context, size_t first, size_t end),
                       void *context);

#endif
