#include "support/unit.h"

#include "store/change_list.h"
#include "store/parts.h"

enum { ROUNDS = 200 };

static hs_text random_name(hs_arena *arena, uint64_t *seed)
{
    static const char bytes[] = "aC,\t\n\r\\ =\xff";
    hs_buffer name = {.arena = arena};
    for (uint32_t size = 1 + unit_random(seed, 2); size > 0; size--)
        hs_buffer_char(&name, bytes[unit_random(seed, sizeof bytes)]);
    return hs_buffer_view(&name);
}

static const hs_caches *random_caches(hs_arena *arena, uint64_t *seed)
{
    static const uint32_t pcs[] = {0, 7, HS_NONE - 1, HS_NONE};
    hs_cache_list list = {0};
    for (uint32_t count = unit_random(seed, 3); count > 0; count--) {
        hs_cache cache = {.pc = pcs[unit_random(seed, HS_COUNT(pcs))]};
        cache.code = unit_random(seed, 2) ? UINT64_MAX : 0;
        cache.declared = unit_random(seed, 2) ? random_name(arena, seed) : HS_TEXT("");
        cache.state = unit_random(seed, 6) ? HS_CACHE_TYPES : HS_CACHE_MISSING_TYPES;
        for (uint32_t receivers = unit_random(seed, 7); receivers > 0; receivers--)
            hs_cache_add_receiver(&cache, random_name(arena, seed));
        HS_PUSH(arena, &list, cache);
    }
    return hs_caches_make(arena, &list);
}

static void fill(hs_profile *profile, bool may_be_bound, bool may_age, uint64_t *seed)
{
    static const uint32_t ages[] = {0, 0, 1, 2, 127, 128, 300, UINT32_MAX};
    for (uint32_t count = unit_random(seed, 40); count > 0; count--) {
        hs_entry entry = {.name = random_name(profile->arena, seed)};
        entry.kind = unit_random(seed, 4) ? HS_METHOD : HS_CLASS;
        entry.flags = entry.kind == HS_CLASS ? 0 : (uint8_t)unit_random(seed, HS_ALL_FLAGS + 1);
        entry.caches = random_caches(profile->arena, seed);
        entry.age = may_age ? ages[unit_random(seed, HS_COUNT(ages))] : 0;
        for (unsigned bit = 0; may_age && bit < HS_FLAG_COUNT; bit++)
            hs_entry_set_flag_age(&entry, bit, ages[unit_random(seed, HS_COUNT(ages))]);
        entry.was_bound = may_be_bound && unit_random(seed, 2);
        for (uint32_t facts = unit_random(seed, 3); facts > 0; facts--) {
            hs_fact fact = unit_random(seed, HS_FACT_NOW); /* which would change its meaning */
            entry.origin = hs_origin_with(profile->arena, entry.origin, fact,
                                          random_name(profile->arena, seed));
        }
        hs_profile_add(profile, entry);
    }
    hs_profile_seal(profile);
}

static void add_run(hs_record *record, const char *digest, int number)
{
    hs_arena *arena = record->reference.arena;
    HS_PUSH(arena, &record->runs,
            (hs_run){digest, hs_json_own(arena, json_pack("{si}", "number", number))});
}

static hs_record *random_record(hs_arena *arena, uint64_t seed)
{
    hs_record *record = hs_record_new(arena, "app", "v1");
    record->runtime = "art";
    record->sequence = unit_random(&seed, 1000);
    fill(&record->reference, true, true, &seed);
    fill(&record->pending, false, true, &seed);
    fill(&record->startup.reference, true, true, &seed);
    fill(&record->startup.pending, false, true, &seed);
    fill(&record->gone, false, false, &seed);
    add_run(record, hs_format(arena, "%x", unit_random(&seed, 4)), 0);
    record->runs.items[0].changes = HS_TEXT("first\n");
    for (size_t i = 0; i < record->reference.entries.count; i++) {
        record->reference.entries.items[i].code_bytes = unit_random(&seed, 70000);
        record->reference.entries.items[i].is_unbound = unit_random(&seed, 2);
    }
    for (uint32_t count = unit_random(&seed, 5); count > 0; count--)
        hs_record_note_merged(record, hs_format(arena, "%x", unit_random(&seed, 8)));
    return record;
}

static void assert_same_entries(const hs_profile *a, const hs_profile *b)
{
    assert_int_equal(a->entries.count, b->entries.count);
    for (size_t i = 0; i < a->entries.count; i++) {
        const hs_entry *x = &a->entries.items[i], *y = &b->entries.items[i];
        assert_true(hs_text_equal(x->name, y->name));
        assert_true(x->kind == y->kind && x->flags == y->flags && x->was_bound == y->was_bound);
        assert_true(x->code_bytes == y->code_bytes && x->is_unbound == y->is_unbound);
        assert_true(hs_caches_cover(x->caches, y->caches) && hs_caches_cover(y->caches, x->caches));
    }
}

static void assert_same_ages(const hs_profile *a, const hs_profile *b)
{
    for (size_t i = 0; i < a->entries.count; i++) {
        assert_int_equal(a->entries.items[i].age, b->entries.items[i].age);
        assert_memory_equal(a->entries.items[i].lags, b->entries.items[i].lags,
                            sizeof a->entries.items[i].lags);
    }
}

static void encode(hs_bytes *parts, hs_arena *arena, const hs_record *record)
{
    hs_record_files files;
    hs_record_encode(&files, arena, record, false);
    memcpy(parts, files.contents, sizeof files.contents);
}

static bool decode(hs_record **out, hs_arena *arena, const hs_bytes *parts, hs_error *error)
{
    hs_file files[HS_RECORD_PART_COUNT];
    for (size_t i = 0; i < HS_RECORD_PART_COUNT; i++)
        files[i] = (hs_file){hs_record_part_names[i], parts[i]};
    *out = hs_record_new(arena, "app", "v1");
    return hs_record_decode(*out, files, HS_RECORD_PART_COUNT, error);
}

static void a_record_survives_the_round_trip(void **state)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        hs_record *record = random_record(*state, seed), *read;
        hs_bytes parts[HS_RECORD_PART_COUNT], again[HS_RECORD_PART_COUNT];
        hs_error error;
        encode(parts, *state, record);
        assert_true(decode(&read, *state, parts, &error));
        assert_same_entries(&read->reference, &record->reference);
        assert_same_entries(&read->pending, &record->pending);
        assert_same_entries(&read->gone, &record->gone);
        assert_same_entries(&read->startup.reference, &record->startup.reference);
        assert_same_entries(&read->startup.pending, &record->startup.pending);
        assert_same_ages(&read->startup.reference, &record->startup.reference);
        assert_same_ages(&read->startup.pending, &record->startup.pending);
        assert_same_ages(&read->reference, &record->reference);
        assert_same_ages(&read->pending, &record->pending);
        encode(again, *state, read);
        for (size_t i = 0; i < HS_RECORD_PART_COUNT; i++)
            assert_true(hs_text_equal(parts[i], again[i]));
    }
}

static void lines_are_spelled_as_documented(void **state)
{
    hs_record *record = hs_record_new(*state, "app", "v1");
    hs_cache_list list = {0};
    hs_cache tied = {.pc = 12, .code = 0xbeef}, loose = {HS_NONE, 0, HS_TEXT("LD;")};
    hs_bytes parts[HS_RECORD_PART_COUNT];
    hs_cache_add_receiver(&tied, HS_TEXT("LB,;"));
    loose.state = HS_CACHE_MEGAMORPHIC;
    HS_PUSH(*state, &list, tied);
    HS_PUSH(*state, &list, loose);
    hs_profile_add(&record->reference, (hs_entry){HS_TEXT("LA\t;"), .kind = HS_CLASS});
    hs_profile_add(&record->reference,
                   (hs_entry){HS_TEXT("LA;->f()V"), hs_caches_make(*state, &list),
                              .flags = HS_HOT | HS_POST_STARTUP, .was_bound = true});
    encode(parts, *state, record);
    assert_text(*state, parts[HS_RECORD_REFERENCE],
                "C\tLA\\x09;\n"
                "HP\tLA;->f()V\tbound\tcache=0,-,LD;,megamorphic\tcache=beef,12,,types,LB\\x2c;\n");
}

static hs_record *united(hs_record *into, const hs_record *from)
{
    hs_error error;
    assert_true(hs_record_unite(into, from, &error));
    return into;
}

static void assert_same_meaning(hs_record *a, hs_record *b)
{
    assert_same_entries(&a->reference, &b->reference);
    hs_profile_unite(&a->pending, &a->reference);
    hs_profile_unite(&b->pending, &b->reference);
    assert_same_entries(&a->pending, &b->pending);
    assert_int_equal(a->sequence, b->sequence);
    assert_int_equal(a->runs.count, b->runs.count);
    assert_int_equal(a->merged.count, b->merged.count);
    for (size_t i = 0; i < a->runs.count; i++)
        assert_non_null(hs_record_find_run(b, a->runs.items[i].digest));
    for (size_t i = 0; i < a->merged.count; i++)
        assert_true(hs_record_has_merged(b, a->merged.items[i]));
}

static void union_is_associative_commutative_and_idempotent(void **state)
{
#define RECORD(number) random_record(*state, 3 * seed + (number))
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        assert_same_meaning(united(united(RECORD(0), RECORD(1)), RECORD(2)),
                            united(RECORD(0), united(RECORD(1), RECORD(2))));
        assert_same_meaning(united(RECORD(0), RECORD(1)), united(RECORD(1), RECORD(0)));
        assert_same_meaning(united(RECORD(0), RECORD(0)), RECORD(0));
    }
}

static void union_takes_out_of_pending_what_either_reference_has(void **state)
{
    hs_record *a = hs_record_new(*state, "app", "v1"), *b = hs_record_new(*state, "app", "v2");
    hs_profile_add(&a->pending, (hs_entry){HS_TEXT("f"), .flags = HS_HOT});
    hs_profile_add(&a->pending, (hs_entry){HS_TEXT("g"), .flags = HS_HOT});
    hs_profile_add(&b->reference, (hs_entry){HS_TEXT("f"), .flags = HS_HOT});
    united(a, b);
    assert_int_equal(a->reference.entries.count, 1);
    assert_int_equal(a->pending.entries.count, 1);
    assert_text(*state, a->pending.entries.items[0].name, "g");
}

static void only_an_empty_record_unites_with_another_runtime(void **state)
{
    hs_record *empty = hs_record_new(*state, "app", "v1"), *mono = random_record(*state, 1);
    hs_error error;
    empty->runtime = "art";
    mono->runtime = "mono";
    assert_false(hs_record_unite(random_record(*state, 2), mono, &error));
    assert_non_null(strstr(error.message, "is for mono"));
    assert_string_equal(united(mono, empty)->runtime, "mono");
    assert_string_equal(united(empty, mono)->runtime, "mono");
}

static void a_record_continues_one_whose_runs_it_has(void **state)
{
    hs_record *first = hs_record_new(*state, "app", "v1");
    hs_record *later = hs_record_new(*state, "app", "v1");
    hs_record *other = hs_record_new(*state, "app", "v1");
    add_run(first, "a", 1);
    add_run(later, "a", 1);
    add_run(later, "b", 1);
    add_run(other, "a", 2);
    assert_true(hs_record_continues(later, first));
    assert_false(hs_record_continues(first, later));
    assert_false(hs_record_continues(first, first));
    assert_false(hs_record_continues(later, other));
}

static void the_oldest_merged_digests_are_forgotten(void **state)
{
    hs_record *record = hs_record_new(*state, "app", "v1");
    hs_record *other = hs_record_new(*state, "app", "v1");
    for (int i = 0; i < HS_MAX_MERGED; i++)
        HS_PUSH(*state, &record->merged, hs_format(*state, "%d", i));
    hs_record_note_merged(record, "0");
    hs_record_note_merged(record, "new");
    hs_record_note_merged(other, "other");
    united(record, other);
    assert_int_equal(record->merged.count, HS_MAX_MERGED);
    assert_string_equal(record->merged.items[0], "2");
    assert_string_equal(record->merged.items[HS_MAX_MERGED - 1], "other");
}

static void a_file_cut_off_anywhere_is_refused(void **state)
{
    hs_bytes parts[HS_RECORD_PART_COUNT];
    hs_record *record = random_record(*state, 1);
    hs_error error;
    hs_record_note_merged(record, "abc");
    record->outline = HS_TEXT("any bytes");
    encode(parts, *state, record);
    for (size_t i = 0; i < HS_RECORD_PART_COUNT; i++) {
        hs_bytes whole = parts[i];
        assert_true(whole.size > 0);
        for (size_t size = 0; size < whole.size - (i == HS_RECORD_JSON); size++) {
            parts[i].size = size;
            assert_false(decode(&record, *state, parts, &error));
            assert_int_equal(error.status, HS_IO);
            assert_non_null(strstr(error.message, hs_record_part_names[i]));
        }
        parts[i] = whole;
    }
}

static void a_bad_line_is_refused_with_its_number(void **state)
{
    static const char *const lines[] = {
        "\tname",
        "X\tname",
        "CH\tname",
        "H name",
        "H\tna\\me",
        "H\tname\tcolour=red",
        "S\tname\tcache=0,0,,types",
        "H\tname\tcache=g,0,,types",
        "H\tname\tcache=0,4294967295,,types",
        "H\tname\tcache=0,0,\\,types",
        "H\tname\tcache=0,0,,warm",
        "H\tname\tcache=0,0,,types,\\",
        "H\tname\tcache=0,0,,missing,a",
        "H\tname\tcache=0,0,,types,a,b,c,d,e",
    };
    hs_bytes parts[HS_RECORD_PART_COUNT];
    hs_record *record = random_record(*state, 1);
    hs_error error;
    encode(parts, *state, record);
    for (size_t i = 0; i < HS_COUNT(lines); i++) {
        parts[HS_RECORD_PENDING] = hs_text_of(hs_format(*state, "C\tfine\n%s\n", lines[i]));
        assert_false(decode(&record, *state, parts, &error));
        assert_non_null(strstr(error.message, "pending.txt:2: "));
    }
}

static void a_change_list_is_spelled_as_documented(void **state)
{
    hs_record *record = hs_record_new(*state, "app", "v1");
    hs_run run = {.changes = HS_TEXT("first\n"
                                     "HS\tnew\\x09name\t+~\t12\t\tS\told\n"
                                     "C\tgone\t-?\t0\tshrunk\tC\t\n")};
    hs_change_list list;
    hs_error error;
    assert_true(hs_change_list_read(&list, *state, record, &run, &error));
    const hs_changed *lines = list.lines.items;
    assert_true(list.is_first && list.lines.count == 2);
    assert_true(hs_text_is(lines[0].entry.name, "new\tname") && lines[0].entry.code_bytes == 12);
    assert_true(hs_text_is(lines[0].listed_as, "old") && lines[0].listed_flags == HS_STARTUP);
    assert_int_equal(lines[0].counted, HS_COUNTED_NEW | HS_COUNTED_CARRIED);
    assert_true(hs_text_is(lines[1].listed_as, "gone") && lines[1].entry.is_unbound);
    hs_buffer text = {*state};
    hs_change_list_start(&text, list.is_first);
    for (size_t i = 0; i < list.lines.count; i++)
        hs_change_list_add(&text, &list.lines.items[i]);
    assert_true(hs_text_equal(hs_buffer_view(&text), run.changes));
    run.changes = HS_TEXT("H\tname\t!\t0\t\n");
    assert_false(hs_change_list_read(&list, *state, record, &run, &error));
    assert_non_null(strstr(error.message, "changes.txt of the record of app at v1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_record_survives_the_round_trip),
        UNIT_TEST(lines_are_spelled_as_documented),
        UNIT_TEST(union_is_associative_commutative_and_idempotent),
        UNIT_TEST(union_takes_out_of_pending_what_either_reference_has),
        UNIT_TEST(only_an_empty_record_unites_with_another_runtime),
        UNIT_TEST(a_record_continues_one_whose_runs_it_has),
        UNIT_TEST(the_oldest_merged_digests_are_forgotten),
        UNIT_TEST(a_file_cut_off_anywhere_is_refused),
        UNIT_TEST(a_bad_line_is_refused_with_its_number),
        UNIT_TEST(a_change_list_is_spelled_as_documented),
    };
    hs_json_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
