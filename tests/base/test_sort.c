/* The sorts, against the order that they promise: by text or rank, and equal ones as they came. */
#include "support/unit.h"

#include "base/buffer.h"
#include "base/sort.h"

typedef struct item {
    hs_text text;
    size_t place;
} item;

typedef HS_LIST(item) items;

/* Most start as an earlier one does. The bytes are few, and include both ends of the order. */
static items make_items(hs_arena *arena, uint64_t *seed, size_t count)
{
    items made = {0};
    for (size_t i = 0; i < count; i++) {
        hs_buffer text = {arena};
        hs_text earlier = i ? made.items[unit_random(seed, (uint32_t)i)].text : HS_TEXT("");
        hs_buffer_text(&text, hs_text_slice(earlier, 0, unit_random(seed, 60)));
        for (uint32_t more = unit_random(seed, 10); more; more--)
            hs_buffer_char(&text, "\0\1a\xff"[unit_random(seed, 4)]);
        HS_PUSH(arena, &made, (item){hs_buffer_view(&text), i});
    }
    return made;
}

static void assert_sorted(const items *list)
{
    for (size_t i = 1; i < list->count; i++) {
        const item *a = &list->items[i - 1], *b = a + 1;
        int order = memcmp(a->text.data, b->text.data, HS_MIN(a->text.size, b->text.size));
        order = order ? order : HS_ORDER(a->text.size, b->text.size);
        assert_true(order < 0 || (order == 0 && a->place < b->place));
    }
}

static void equal_items_keep_their_order(void **state)
{
    const size_t counts[] = {0, 1, 2, 3, 32, 33, 100, 5000};
    for (uint64_t round = 0; round < 4 * HS_COUNT(counts); round++) {
        uint64_t seed = round, same_seed = round;
        items by_text = make_items(*state, &seed, counts[round / 4]);
        items by_comparing = make_items(*state, &same_seed, counts[round / 4]);
        HS_SORT_TEXTS(&by_text);
        HS_SORT(&by_comparing, hs_texts_order);
        assert_sorted(&by_text);
        assert_sorted(&by_comparing);
    }
}

static void equal_ranks_keep_their_order(void **state)
{
    const size_t counts[] = {0, 1, 32, 33, 5000};
    for (uint64_t round = 0; round < HS_COUNT(counts); round++) {
        uint64_t seed = round;
        size_t count = counts[round];
        uint64_t *ranks = HS_NEW(*state, uint64_t, count);
        hs_ranked *ranked = HS_NEW(*state, hs_ranked, count);
        for (size_t i = 0; i < count; i++) {
            ranks[i] = (uint64_t)unit_random(&seed, 256) << 8 * unit_random(&seed, 8);
            ranked[i] = (hs_ranked){ranks[i], &ranks[i]};
        }
        hs_sort_ranked(ranked, count);
        for (size_t i = 1; i < count; i++) {
            const uint64_t *a = ranked[i - 1].item, *b = ranked[i].item;
            assert_true(*a < *b || (*a == *b && a < b));
        }
    }
}

static void long_equal_texts_do_not_exhaust_the_stack(void **state)
{
    hs_text longest = {HS_NEW(*state, char, 8 << 20), 8 << 20};
    items list = {(item[]){{longest, 0}, {longest, 1}, {HS_TEXT(""), 2}}, 3};
    HS_SORT_TEXTS(&list);
    assert_sorted(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(equal_items_keep_their_order),
                                       UNIT_TEST(equal_ranks_keep_their_order),
                                       UNIT_TEST(long_equal_texts_do_not_exhaust_the_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
