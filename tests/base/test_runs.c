#include "support/unit.h"

#include "base/names.h"
#include "base/runs.h"
#include "base/sort.h"

/* The runs interleave closely, or in stretches, and some are empty or have repeats. */
static void merging_runs_gives_their_sorted_union(void **state)
{
    hs_arena *arena = *state;
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        hs_sorted_runs runs = {0};
        hs_names distinct = {arena};
        while (runs.count < round % 8) {
            hs_texts run = {0};
            uint32_t start = unit_random(&seed, 100), width = 1 + unit_random(&seed, 100);
            for (uint32_t left = unit_random(&seed, 40); left; left--) {
                hs_text text =
                    hs_text_of(hs_format(arena, "%03u", start + unit_random(&seed, width)));
                HS_PUSH(arena, &run, text);
                hs_names_add(&distinct, text);
            }
            hs_runs_sort(&run);
            HS_PUSH(arena, &runs, run);
        }
        hs_texts expected = distinct.texts;
        HS_SORT_TEXTS(&expected);
        hs_texts merged = hs_runs_merge(arena, &runs);
        assert_int_equal(merged.count, expected.count);
        for (size_t i = 0; i < expected.count; i++)
            assert_true(hs_text_equal(merged.items[i], expected.items[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(merging_runs_gives_their_sorted_union)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
