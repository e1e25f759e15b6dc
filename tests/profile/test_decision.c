/* From counts to hot methods, from two profiles to changes, and from changes to a verdict. */
#include "support/unit.h"

#include "profile/counts.h"
#include "profile/merge.h"

static void the_cutoff_meets_both_rules(void **state)
{
    (void)state;
    const uint64_t counts[] = {10, 50, 0, 20, 20};
    const struct {
        hs_hotness hotness;
        uint64_t cutoff;
    } cases[] = {
        {{0, 100}, 0}, {{15, 100}, 15}, {{0, 1}, 50},   {{0, 50}, 50}, {{0, 51}, 20},
        {{0, 90}, 20}, {{0, 91}, 10},   {{30, 91}, 30}, {{5, 50}, 50}, {{0, 0}, UINT64_MAX},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++)
        assert_int_equal(hs_counts_cutoff(counts, HS_COUNT(counts), cases[i].hotness),
                         cases[i].cutoff);
    assert_int_equal(hs_counts_cutoff(NULL, 0, (hs_hotness){3, 50}), 3);
    const uint64_t huge[] = {UINT64_MAX - 1, UINT64_MAX, 1};
    assert_int_equal(hs_counts_cutoff(huge, 3, (hs_hotness){0, 60}), UINT64_MAX - 1);
}

/* Words such as `HSa`: flags, of which a class has none, a letter for a name, and then marks.
 * It is bound, unless `-` absent, `?` unchecked, `~` shrunk or `/` unlisted; `!` is was_bound. */
static hs_profile parse(hs_arena *arena, const char *words)
{
    static const char marks[] = {
        [HS_UNCHECKED] = '?', [HS_ABSENT] = '-', [HS_UNLISTED] = '/', [HS_SHRUNK] = '~'};
    hs_profile profile = {arena};
    for (hs_text rest = hs_text_of(words); rest.size;) {
        hs_text word = hs_text_cut(&rest, ' ');
        hs_entry entry = {.flags = hs_flags_take(&word), .presence = HS_BOUND};
        entry.name = hs_text_slice(word, 0, 1);
        entry.kind = entry.flags ? HS_METHOD : HS_CLASS;
        entry.was_bound = hs_text_ends(word, HS_TEXT("!"));
        for (size_t presence = 0; presence < sizeof marks; presence++)
            if (hs_text_find(word, marks[presence]) < word.size)
                entry.presence = (uint8_t)presence;
        hs_profile_add(&profile, entry);
    }
    hs_profile_seal(&profile);
    return profile;
}

/* The same words, with no mark but `!`. */
static const char *spell(hs_arena *arena, const hs_profile *profile)
{
    const char *words = "";
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        words = hs_format(arena, "%s%s%s%.*s%s", words, i ? " " : "", hs_flags_spell(entry->flags),
                          HS_SHOW(entry->name), entry->was_bound ? "!" : "");
    }
    return words;
}

static const struct {
    const char *reference, *fresh;
    hs_change methods, classes; /* reference, added, lost, and so on */
    const char *added, *pending, *compiled;
} merges[] = {
    {"", "", {0}, {0}, "", "", ""},
    {"Ha! x!", "Ha Hb x y", {1, 1}, {1, 1}, "Hb y", "Hb y", "Ha! Hb! x! y!"},
    /* Only becoming hot counts; other flags wait. */
    {"Ha! Sb!", "Sa Hb Pc", {1, 1}, {0}, "Hb", "Sa Hb Pc", "HSa! HSb! Pc!"},
    /* What the app lacks is lost or unmatched, and goes. */
    {"Ha-! Sb-! x-!",
     "Ha- Hc- Sd- y-",
     {1, 0, 1, .unmatched = 3},
     {1, 0, 1, .unmatched = 1},
     "",
     "",
     ""},
    /* With no app to ask, all is taken on trust, and what was known stays. */
    {"Ha?! Hb?", "Hc?", {2, 1}, {0}, "Hc", "Hc", "Ha! Hb Hc"},
    /* What a shrinker removed stays listed, never counts as new, and is lost only once. */
    {"Ha~! Hb/ Hc", "Hd~", {2, 0, 1, .unbound = 3}, {0}, "", "Hd", "Ha Hb Hc! Hd"},
};

static void merging_counts_and_keeps(void **state)
{
    for (size_t i = 0; i < HS_COUNT(merges); i++) {
        hs_profile reference = parse(*state, merges[i].reference);
        hs_profile fresh = parse(*state, merges[i].fresh);
        const char *before = spell(*state, &reference);
        hs_merge merge = hs_merge_profiles(*state, &reference, hs_profile_clone(*state, &fresh));
        assert_string_equal(spell(*state, &merge.added), merges[i].added);
        assert_string_equal(spell(*state, &merge.pending), merges[i].pending);
        assert_string_equal(spell(*state, &merge.compiled), merges[i].compiled);
        assert_memory_equal(&merge.changes[HS_METHOD], &merges[i].methods, sizeof(hs_change));
        assert_memory_equal(&merge.changes[HS_CLASS], &merges[i].classes, sizeof(hs_change));
        assert_string_equal(spell(*state, &reference), before);

        hs_merge again = hs_merge_profiles(*state, &merge.compiled, fresh);
        assert_int_equal(again.pending.entries.count, 0);
        for (size_t kind = 0; kind < HS_KIND_COUNT; kind++)
            assert_int_equal(again.changes[kind].added + again.changes[kind].lost, 0);
    }
}

static void the_threshold_is_the_greatest_of_three(void **state)
{
    (void)state;
    const uint32_t cases[][4] = {
        /* minimum, percent, reference, threshold */
        {100, 20, 0, 100},
        {100, 20, 504, 100},
        {100, 20, 505, 101},
        {0, 0, 1000, 1},
        {0, 100, UINT32_MAX, UINT32_MAX},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        hs_verdict_input input = {.changes[HS_CLASS].reference = cases[i][2],
                                  .thresholds[HS_CLASS] = {cases[i][0], cases[i][1]}};
        assert_int_equal(hs_verdict_threshold(&input, HS_CLASS), cases[i][3]);
    }
}

static void the_first_reason_that_applies_decides(void **state)
{
    (void)state;
    const struct {
        hs_change methods, classes; /* reference, added, lost */
        bool has_reference, is_forced, compiles;
        const char *reason;
    } cases[] = {
        {{0}, {0}, false, true, true, "forced"},
        {{0}, {0}, false, false, false, "empty"},
        {{500, 0, 500}, {0}, true, false, false, "empty"},
        {{0}, {0, 1}, false, false, true, "first-profile"},
        {{0, 1}, {0}, true, false, false, "small-delta"},
        {{1000, 200, 900}, {0, 50}, true, false, true, "new-methods"},
        {{1000, 199, 900}, {0, 50}, true, false, true, "new-classes"},
        {{1000, 199, 200}, {0, 49}, true, false, true, "stale"},
        {{1000}, {60, 0, 50}, true, false, true, "stale"},
        {{1000, 199, 199}, {60, 49, 49}, true, false, false, "small-delta"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        hs_reason reason = hs_verdict_decide(&(hs_verdict_input){
            {cases[i].methods, cases[i].classes},
            {{HS_MIN_NEW_METHODS, HS_MIN_NEW_PERCENT}, {HS_MIN_NEW_CLASSES, HS_MIN_NEW_PERCENT}},
            cases[i].has_reference,
            cases[i].is_forced});
        assert_string_equal(hs_reason_name(reason), cases[i].reason);
        assert_int_equal(hs_reason_compiles(reason), cases[i].compiles);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(the_cutoff_meets_both_rules),
        UNIT_TEST(merging_counts_and_keeps),
        UNIT_TEST(the_threshold_is_the_greatest_of_three),
        UNIT_TEST(the_first_reason_that_applies_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
