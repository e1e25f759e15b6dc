/* The model's algebra, on seeded profiles with few names so that they overlap. */
#include "support/unit.h"

#include "profile/profile.h"

enum { ROUNDS = 300 };

static hs_text some_name(hs_arena *arena, uint64_t *seed, uint32_t choices)
{
    return hs_text_of(hs_format(arena, "n%u", unit_random(seed, choices)));
}

static const hs_caches *some_caches(hs_arena *arena, uint64_t *seed)
{
    hs_cache_list list = {0};
    for (uint32_t left = unit_random(seed, 4); left; left--) {
        hs_cache cache = {.pc = unit_random(seed, 2) ? 3 : HS_NONE};
        if (cache.pc == HS_NONE)
            cache.declared = some_name(arena, seed, 2);
        else
            cache.code = unit_random(seed, 2);
        if (unit_random(seed, 6) == 0)
            cache.state = unit_random(seed, 2) ? HS_CACHE_MEGAMORPHIC : HS_CACHE_MISSING_TYPES;
        for (uint32_t receivers = unit_random(seed, 5); receivers; receivers--)
            hs_cache_add_receiver(&cache, some_name(arena, seed, 7));
        HS_PUSH(arena, &list, cache);
    }
    return hs_caches_make(arena, &list);
}

/* Not sealed. */
static hs_profile some_entries(hs_arena *arena, uint64_t *seed, bool is_bound)
{
    hs_profile profile = {arena};
    for (uint32_t left = unit_random(seed, 10); left; left--) {
        hs_entry entry = {some_name(arena, seed, 3), some_caches(arena, seed)};
        entry.kind = unit_random(seed, 4) ? HS_METHOD : HS_CLASS;
        entry.flags = entry.kind == HS_METHOD ? (uint8_t)unit_random(seed, HS_ALL_FLAGS + 1) : 0;
        entry.presence = is_bound ? (uint8_t)unit_random(seed, HS_BOUND + 1) : HS_UNCHECKED;
        entry.was_bound = is_bound && unit_random(seed, 2);
        hs_profile_add(&profile, entry);
    }
    return profile;
}

static hs_profile some_profile(hs_arena *arena, uint64_t *seed, bool is_bound)
{
    hs_profile profile = some_entries(arena, seed, is_bound);
    hs_profile_seal(&profile);
    return profile;
}

static const char *spell(hs_arena *arena, hs_profile profile)
{
    hs_buffer out = {arena};
    for (size_t i = 0; i < profile.entries.count; i++) {
        const hs_entry *entry = &profile.entries.items[i];
        hs_buffer_format(&out, "%.*s %d %s %d %d", HS_SHOW(entry->name), entry->kind,
                         hs_flags_spell(entry->flags), entry->presence, entry->was_bound);
        for (size_t c = 0; entry->caches && c < entry->caches->count; c++) {
            const hs_cache *cache = &entry->caches->items[c];
            hs_buffer_format(&out, " +%u/%d/%.*s/%d", cache->pc, (int)cache->code,
                             HS_SHOW(cache->declared), (int)cache->state);
            for (size_t r = 0; r < cache->receiver_count; r++)
                hs_buffer_format(&out, ",%.*s", HS_SHOW(cache->receivers[r]));
        }
        hs_buffer_char(&out, '\n');
    }
    return hs_text_copy(arena, hs_buffer_view(&out)).data;
}

#define assert_same(a, b) assert_string_equal(spell(*state, a), spell(*state, b))

static hs_profile united(hs_profile a, hs_profile b)
{
    hs_profile both = hs_profile_clone(a.arena, &a);
    hs_profile_unite(&both, &b);
    return both;
}

static void union_is_associative_commutative_and_idempotent(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        hs_profile a = some_profile(*state, &seed, true);
        hs_profile b = some_profile(*state, &seed, true);
        hs_profile c = some_profile(*state, &seed, true);
        const char *before = spell(*state, a);
        assert_same(united(united(a, b), c), united(a, united(b, c)));
        assert_same(united(a, b), united(b, a));
        assert_same(united(a, a), a);
        assert_same(united(a, (hs_profile){*state}), a);
        assert_string_equal(spell(*state, a), before);
    }
}

static void sealing_is_the_union_of_the_entries(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        hs_profile entries = some_entries(*state, &seed, true), all = {*state};
        for (size_t i = entries.entries.count; i > 0; i--)
            hs_profile_unite(&all, &(hs_profile){*state, {&entries.entries.items[i - 1], 1}});
        hs_profile_seal(&entries);
        assert_same(entries, all);
        for (size_t i = 0; i < all.entries.count; i++) {
            const hs_entry *entry = &all.entries.items[i];
            assert_ptr_equal(hs_profile_find(&all, entry->kind, entry->name), entry);
        }
        assert_null(hs_profile_find(&all, HS_METHOD, HS_TEXT("n")));
    }
}

static void a_union_outlives_the_arena_of_its_input(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        hs_profile kept = some_profile(*state, &seed, true);
        hs_profile passing = some_profile(hs_arena_new(), &seed, true);
        const char *expected = spell(*state, united(passing, kept));
        hs_profile_unite(&kept, &passing);
        hs_arena_free(passing.arena);
        assert_string_equal(spell(*state, kept), expected);
    }
}

/* A long list changes its arena in place, and a short one is copied. */
static void a_profile_that_is_taken_outlives_its_arena(void **state)
{
    uint64_t seed = 4;
    for (size_t round = 0; round < ROUNDS; round++) {
        hs_profile kept = round % 3 ? (hs_profile){*state} : some_profile(*state, &seed, true);
        hs_profile passing = some_profile(hs_arena_new(), &seed, true);
        HS_RESERVE(passing.arena, &passing.entries, round % 2 * 1000);
        const char *expected = spell(*state, united(passing, kept));
        hs_profile_take(&kept, &passing);
        assert_int_equal(passing.entries.count, 0);
        hs_arena_discard(passing.arena);
        HS_RESERVE(kept.arena, &kept.entries, 2000);
        assert_string_equal(spell(*state, kept), expected);
    }
}

static void profiles_pair_alike_whether_or_not_they_share_names(void **state)
{
    uint64_t seed = 9;
    for (int round = 0; round < ROUNDS; round++) {
        hs_profile a = some_profile(*state, &seed, true);
        hs_profile grown = united(a, some_profile(*state, &seed, true)),
                   copy = {hs_arena_child(*state)};
        hs_profile_unite(&copy, &grown);
        hs_pairing shared = {.a = &a, .b = &grown}, apart = {.a = &a, .b = &copy};
        while (hs_pairing_next(&apart)) {
            assert_true(hs_pairing_next(&shared));
            assert_true(shared.next_a == apart.next_a && shared.next_b == apart.next_b);
        }
        assert_false(hs_pairing_next(&shared));
    }
}

static void a_difference_is_just_what_a_union_would_add(void **state)
{
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        hs_profile a = some_profile(*state, &seed, false);
        hs_profile b = some_profile(*state, &seed, false);
        hs_profile rest = hs_profile_subtract(*state, &a, &b), both = united(a, b);
        assert_same(united(b, rest), both);
        assert_int_equal(hs_profile_subtract(*state, &a, &both).entries.count, 0);
        for (size_t i = 0; i < rest.entries.count; i++) {
            hs_profile one = {*state, {&rest.entries.items[i], 1}};
            assert_string_not_equal(spell(*state, united(b, one)), spell(*state, b));
        }
    }
}

static void a_fifth_receiver_is_megamorphic(void **state)
{
    hs_cache cache = {0};
    for (const char *name = "dbdacb"; *name; name++)
        hs_cache_add_receiver(&cache, (hs_text){name, 1});
    assert_int_equal(cache.receiver_count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_text(*state, cache.receivers[i], hs_format(*state, "%c", "abcd"[i]));
    hs_cache_add_receiver(&cache, HS_TEXT("e"));
    assert_true(cache.state == HS_CACHE_MEGAMORPHIC && cache.receiver_count == 0);
    hs_cache_unite(&cache, &(hs_cache){.state = HS_CACHE_MISSING_TYPES});
    hs_cache_add_receiver(&cache, HS_TEXT("f"));
    assert_true(cache.state == HS_CACHE_MISSING_TYPES && cache.receiver_count == 0);
}

static void only_what_says_something_is_kept(void **state)
{
    const hs_caches *caches = hs_caches_make(*state, &(hs_cache_list){&(hs_cache){0}, 1});
    hs_profile profile = {*state};
    hs_profile_add(&profile, (hs_entry){HS_TEXT("no flags"), caches, HS_METHOD});
    hs_profile_add(&profile, (hs_entry){HS_TEXT("cold"), caches, HS_METHOD, HS_STARTUP});
    hs_profile_add(&profile, (hs_entry){HS_TEXT("both"), caches, HS_METHOD, HS_HOT});
    hs_profile_add(&profile, (hs_entry){HS_TEXT("both"), NULL, HS_CLASS});
    hs_profile_seal(&profile);
    hs_profile_size size = hs_profile_measure(&profile);
    assert_true(size.methods == 2 && size.hot_methods == 1);
    assert_true(size.classes == 1 && size.caches == 1);
}

static void flags_read_back(void **state)
{
    for (unsigned flags = 0; flags <= HS_ALL_FLAGS; flags++) {
        hs_text text = hs_text_of(hs_format(*state, "%sLH", hs_flags_spell(flags)));
        assert_int_equal(hs_flags_take(&text), flags);
        assert_text(*state, text, "LH");
    }
    assert_string_equal(hs_flags_spell(hs_flags_take(&(hs_text){"PSPH", 4})), "HSP");
}

static void a_seeker_finds_names_in_any_order(void **state)
{
    uint64_t seed = 1;
    for (uint32_t size = 0; size < 70; size++) {
        hs_profile profile = {*state};
        for (uint32_t i = 0; i < size; i++)
            hs_profile_add(&profile, (hs_entry){some_name(*state, &seed, 99), .kind = HS_CLASS});
        hs_profile_seal(&profile);
        hs_seeker seeker = {&profile};
        for (int round = 0; round < ROUNDS; round++) {
            hs_text name = some_name(*state, &seed, 99);
            const hs_entry *expected = NULL;
            for (size_t i = 0; i < profile.entries.count; i++)
                if (hs_text_equal(profile.entries.items[i].name, name))
                    expected = &profile.entries.items[i];
            assert_ptr_equal(hs_seeker_find(&seeker, HS_CLASS, name), expected);
            assert_ptr_equal(hs_profile_find(&profile, HS_CLASS, name), expected);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(union_is_associative_commutative_and_idempotent),
        UNIT_TEST(sealing_is_the_union_of_the_entries),
        UNIT_TEST(a_union_outlives_the_arena_of_its_input),
        UNIT_TEST(a_profile_that_is_taken_outlives_its_arena),
        UNIT_TEST(profiles_pair_alike_whether_or_not_they_share_names),
        UNIT_TEST(a_difference_is_just_what_a_union_would_add),
        UNIT_TEST(a_fifth_receiver_is_megamorphic),
        UNIT_TEST(only_what_says_something_is_kept),
        UNIT_TEST(flags_read_back),
        UNIT_TEST(a_seeker_finds_names_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
