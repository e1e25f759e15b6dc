#include "support/unit.h"

#include <stdatomic.h>

#include "base/pipeline.h"

enum { MOST_ITEMS = 2000 };

/* The steps may run on other threads, where a failed assertion could not end the test. */
typedef struct job {
    size_t failing;
    unsigned preparations[MOST_ITEMS];
    atomic_size_t used, faults;
} job;

static void prepare(void *context, size_t index)
{
    job *all = context;
    all->preparations[index]++;
    all->faults += index >= all->used + HS_PIPELINE_LEAD;
}

static bool use(void *context, size_t index)
{
    job *all = context;
    all->faults += all->preparations[index] != 1 || index != all->used;
    all->used++;
    return index != all->failing;
}

static void each_item_is_prepared_once_and_used_in_order(void **state)
{
    const size_t counts[] = {0, 1, HS_PIPELINE_LEAD, HS_PIPELINE_LEAD + 1, MOST_ITEMS};
    for (size_t i = 0; i < HS_COUNT(counts); i++) {
        job *all = HS_NEW(*state, job, 1);
        all->failing = MOST_ITEMS;
        assert_true(hs_pipeline_run(counts[i], prepare, use, all));
        assert_int_equal(all->used, counts[i]);
        assert_int_equal(all->faults, 0);
    }
}

static void a_failure_ends_it(void **state)
{
    job *all = HS_NEW(*state, job, 1);
    all->failing = 100;
    assert_false(hs_pipeline_run(MOST_ITEMS, prepare, use, all));
    assert_int_equal(all->used, 101);
    assert_int_equal(all->faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(each_item_is_prepared_once_and_used_in_order),
                                       UNIT_TEST(a_failure_ends_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
