/* cmocka, with an arena for each test and a seeded source of numbers. */
#ifndef HS_TESTS_UNIT_H
#define HS_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"

static inline int unit_start(void **state)
{
    *state = hs_arena_new();
    return 0;
}

static inline int unit_end(void **state)
{
    hs_arena_free(*state);
    return 0;
}

/* A test whose `*state` is its arena. */
#define UNIT_TEST(function) cmocka_unit_test_setup_teardown(function, unit_start, unit_end)

#define assert_text(arena, text, string) assert_string_equal(hs_text_copy(arena, text).data, string)

/* A number below `limit`. */
static inline uint32_t unit_random(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

#endif
