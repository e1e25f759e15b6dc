/* Tasks and parallel loops. */
#include "support/unit.h"

#include <stdatomic.h>

#include "base/os/os.h"
#include "base/process.h"
#include "base/task.h"

enum { CALLS = 1000, MOST_THREADS = 16 };

static void count_call(void *calls, size_t index)
{
    ((int *)calls)[index]++;
}

static void parallel_work_is_done_once(void **state)
{
    for (size_t count = 0; count < 2000; count = count * 3 + 1) {
        int *calls = HS_NEW(*state, int, count + 1);
        hs_task_parallel(count, count_call, calls);
        for (size_t i = 0; i <= count; i++)
            assert_int_equal(calls[i], i < count);
    }
}

static void count_calls_in_parallel(void *calls)
{
    hs_task_lend_core();
    hs_task_take_core_back();
    hs_task_parallel(CALLS, count_call, calls);
}

static void tasks_are_done_once_when_waited_for(void **state)
{
    void (*const starts[])(hs_task *, void (*)(void *),
                           void *) = {hs_task_start, hs_task_start_first, hs_task_leave_for_later};
    for (size_t round = 0; round < 50; round++) {
        hs_task tasks[20] = {0};
        int *calls = HS_NEW(*state, int, HS_COUNT(tasks) * CALLS);
        for (size_t i = 1; i < HS_COUNT(tasks); i++)
            starts[(i + round) % HS_COUNT(starts)](&tasks[i], count_calls_in_parallel,
                                                   calls + CALLS * i);
        for (size_t i = 0; i < 2 * HS_COUNT(tasks); i++)
            hs_task_wait(&tasks[(i * 7 + round) % HS_COUNT(tasks)]);
        for (size_t i = 0; i < CALLS * HS_COUNT(tasks); i++)
            assert_int_equal(calls[i], i >= CALLS);
    }
}

typedef struct crowd {
    atomic_size_t running;
    atomic_bool is_too_large;
} crowd;

static void join_crowd(void *shared)
{
    crowd *all = shared;
    if (++all->running > HS_MIN(hs_os_count_cores(), MOST_THREADS))
        all->is_too_large = true;
    hs_process_sleep(2);
    all->running--;
}

static void no_more_tasks_run_than_there_are_cores(void **state)
{
    (void)state;
    crowd all = {0};
    hs_task tasks[3 * MOST_THREADS];
    for (size_t i = 0; i < HS_COUNT(tasks); i++)
        hs_task_start(&tasks[i], join_crowd, &all);
    for (size_t i = 0; i < HS_COUNT(tasks); i++)
        hs_task_wait(&tasks[i]);
    assert_false(all.is_too_large);
}

static void set_flag(void *flag)
{
    *(atomic_bool *)flag = true;
}

/* Even where there is only one. If the task does not start, this runs into the time limit. */
static void a_lent_core_starts_a_task_that_was_left_for_later(void **state)
{
    (void)state;
    atomic_bool has_run = false;
    hs_task task;
    hs_task_leave_for_later(&task, set_flag, &has_run);
    hs_task_lend_core();
    while (!has_run)
        hs_process_sleep(1);
    hs_task_take_core_back();
    hs_task_wait(&task);
    assert_null(task.work);
}

static void a_task_that_no_core_has_taken_can_be_cancelled(void **state)
{
    (void)state;
    atomic_bool has_run = false;
    hs_task task;
    hs_task_leave_for_later(&task, set_flag, &has_run);
    hs_task_cancel(&task);
    hs_task_wait(&task);
    assert_false(has_run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_task_that_no_core_has_taken_can_be_cancelled), /* before any worker is awake */
        UNIT_TEST(no_more_tasks_run_than_there_are_cores),
        UNIT_TEST(parallel_work_is_done_once),
        UNIT_TEST(tasks_are_done_once_when_waited_for),
        UNIT_TEST(a_lent_core_starts_a_task_that_was_left_for_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
