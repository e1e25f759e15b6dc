/* Outlines come from a store, and so from anyone. */
#include "support/unit.h"

#include "formats/dex/match/match.h"
#include "formats/dex/match/stem.h"

enum { ROUNDS = 300 };

static void numbers_that_a_compiler_gives_are_no_part_of_a_stem(void **state)
{
    (void)state;
    static const char *const alike[][2] = {
        {"La/B$1;", "La/B$12;"},
        {"La/B$1Local;", "La/B$2Local;"},
        {"La/B$run$1$2;", "La/B$run$3$1;"},
        {"La/B$$ExternalSyntheticLambda0;", "La/B$$ExternalSyntheticLambda17;"},
        {"La/B$$Lambda$1;", "La/B$$Lambda$2;"},
        {"lambda$run$0", "lambda$run$1"},
        {"run$lambda-0", "run$lambda-1"},
        {"access$000", "access$100"},
        {"$r8$lambda$OKnTcUvazX0H--5Oy9JeARc-PgQ", "$r8$lambda$x"},
    };
    static const char *const named[] = {"La/Sha256;", "La/B$Utf8;", "component1", "access$getX$p"};
    for (size_t i = 0; i < HS_COUNT(alike); i++) {
        hs_stem a = hs_stem_of(hs_text_of(alike[i][0])), b = hs_stem_of(hs_text_of(alike[i][1]));
        assert_true(a.is_numbered && b.is_numbered && a.key == b.key);
    }
    for (size_t i = 0; i < HS_COUNT(named); i++)
        assert_false(hs_stem_of(hs_text_of(named[i])).is_numbered);
    assert_true(hs_stem_of(HS_TEXT("lambda$a$0")).key != hs_stem_of(HS_TEXT("lambda$b$0")).key);
}

/* Sorted, and not all of them sound. */
static const char *const names[] = {"",        "$",       "$$",    "L$1;",  "LA$",
                                    "LA$1$2;", "LA$1;",   "LA$2;", "LA$B;", "LA;",
                                    "La$b/C;", "La/C$1;", "La/C;", "Lb/C;"};

static void write_mentions(hs_buffer *out, uint64_t *seed)
{
    uint32_t count = unit_random(seed, 4);
    hs_buffer_uint(out, count, 1);
    for (; count > 0; count--) {
        uint32_t key = hs_mention_of_class(hs_text_of(names[unit_random(seed, HS_COUNT(names))]));
        hs_buffer_uint(out,
                       unit_random(seed, 2) ? key : hs_mention_of_method(key, unit_random(seed, 4)),
                       HS_MENTION_BYTES);
    }
}

/* Written from the layout in docs/carry.md, with few values so that much is alike. */
static hs_buffer random_outline(hs_arena *arena, uint64_t *seed)
{
    hs_buffer out = {arena};
    hs_buffer_text(&out, HS_TEXT("outline\0\1\0\0buildsum"));
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        if (unit_random(seed, 4) == 0)
            continue;
        hs_buffer content = {arena};
        write_mentions(&content, seed);
        for (uint32_t methods = unit_random(seed, 5); methods > 0; methods--) {
            uint32_t traits = unit_random(seed, 128);
            hs_buffer_uint(&content, unit_random(seed, 4), 4);
            hs_buffer_uint(&content, unit_random(seed, 4), 5);
            hs_buffer_uint(&content, traits, 1);
            hs_buffer_uint(&content, unit_random(seed, 3), traits & HS_TRAIT_SIZE ? 5 : 0);
            write_mentions(&content, seed);
        }
        hs_buffer_format(&out, "%c%c%s%c", 0, (int)strlen(names[i]), names[i], (int)content.size);
        hs_buffer_text(&out, hs_buffer_view(&content));
    }
    return out;
}

static bool match(hs_match_state *out, hs_arena *arena, hs_bytes old, hs_bytes new)
{
    hs_error error;
    *out = (hs_match_state){0};
    if (!hs_outline_open(&out->graphs[HS_OLD_BUILD].outline, arena, old, &error) ||
        !hs_outline_open(&out->graphs[HS_NEW_BUILD].outline, arena, new, &error) ||
        !hs_code_graphs_build(out->graphs, arena, &error))
        return false;
    hs_match_run(out, arena);
    return true;
}

/* Returns how many pairs there are. */
static size_t assert_one_to_one(const hs_match_state *found)
{
    size_t count = 0;
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++) {
        for (uint32_t i = 0; i < found->graphs[side].nodes.count; i++) {
            const hs_node *node = &found->graphs[side].nodes.items[i];
            if (node->match == HS_NONE)
                continue;
            const hs_node *other = &found->graphs[!side].nodes.items[node->match];
            assert_true(other->match == i);
            assert_true(hs_node_is_class(other) == hs_node_is_class(node));
            count++;
        }
    }
    return count / 2;
}

static void matches_are_one_to_one_whatever_the_bytes(void **state)
{
    size_t pairs = 0, refused = 0;
    for (uint64_t round = 0, seed = 1; round < ROUNDS; round++) {
        hs_buffer old = random_outline(*state, &seed), new = random_outline(*state, &seed);
        hs_match_state found;
        assert_true(match(&found, *state, hs_buffer_view(&old), hs_buffer_view(&new)));
        pairs += assert_one_to_one(&found);
        for (size_t flips = 0; flips < 2; flips++)
            old.data[unit_random(&seed, (uint32_t)old.size)] = (char)unit_random(&seed, 256);
        if (match(&found, *state, hs_buffer_view(&old), hs_buffer_view(&new)))
            assert_one_to_one(&found);
        else
            refused++;
    }
    assert_true(pairs > ROUNDS && refused > 0 && refused < ROUNDS);
}

static void an_unchanged_build_leaves_nothing_to_match(void **state)
{
    uint64_t seed = 1;
    hs_buffer outline = random_outline(*state, &seed);
    hs_match_state found;
    assert_true(match(&found, *state, hs_buffer_view(&outline), hs_buffer_view(&outline)));
    assert_true(found.graphs[HS_OLD_BUILD].outline.classes.count > 0);
    assert_int_equal(
        found.graphs[HS_OLD_BUILD].nodes.count + found.graphs[HS_NEW_BUILD].nodes.count, 0);
}

static void the_first_distinct_mentions_are_kept_in_order(void **state)
{
    (void)state;
    hs_mention_list list = {0};
    for (uint32_t step = 1; step <= HS_MENTION_SLOTS; step *= HS_MENTION_SLOTS) {
        /* At the longer step they all want the last slot. */
        uint32_t first = HS_MENTION_SLOTS - 1;
        for (uint32_t i = 0; i < 2 * HS_MOST_MENTIONS; i++) {
            hs_mention_list_add(&list, first + i * step);
            hs_mention_list_add(&list, (first + i / 2 * step) | ~(uint32_t)HS_MENTION_MASK);
        }
        assert_int_equal(list.count, HS_MOST_MENTIONS);
        for (uint32_t i = 0; i < HS_MOST_MENTIONS; i++)
            assert_int_equal(list.items[i], first + i * step);
        assert_false(hs_mention_list_has(&list, first + HS_MOST_MENTIONS * step));
        hs_mention_list_clear(&list);
        assert_false(hs_mention_list_has(&list, first));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(numbers_that_a_compiler_gives_are_no_part_of_a_stem),
        UNIT_TEST(matches_are_one_to_one_whatever_the_bytes),
        UNIT_TEST(an_unchanged_build_leaves_nothing_to_match),
        UNIT_TEST(the_first_distinct_mentions_are_kept_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
