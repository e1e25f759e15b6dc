/* Whatever a writer is given, its reader gives back. */
#include "support/unit.h"

#include "formats/art/archive.h"
#include "formats/art/file.h"
#include "formats/art/metadata.h"
#include "formats/art/text.h"

enum { ROUNDS = 60 };

typedef struct maker {
    hs_arena *arena;
    uint64_t seed;
} maker;

static uint32_t below(maker *make, uint32_t limit)
{
    return unit_random(&make->seed, limit);
}

/* The ends of a range are where writers go wrong, so they come up often. */
static uint32_t index_below(maker *make, uint32_t limit)
{
    uint32_t choice = below(make, 8);
    return choice == 0 ? 0 : choice == 1 ? limit - 1 : below(make, limit);
}

static hs_text any_class(maker *make)
{
    static const char *const packages[] = {"a", "a/b$c", "\xc3\xa9t\xc3\xa9", "\xf0\x9d\x92\x9c"};
    const char *package = packages[below(make, HS_COUNT(packages))];
    return hs_text_of(hs_format(make->arena, "L%s/C%u;", package, below(make, 6)));
}

static uint32_t any_type(maker *make, hs_art_profile *profile, const hs_art_dex *dex)
{
    if (profile->version < HS_ART_015)
        return index_below(make, HS_ART_NO_TYPE);
    return below(make, 4) ? index_below(make, dex->type_count)
                          : hs_art_add_extra(profile, dex, any_class(make));
}

static void add_cache(maker *make, hs_art_profile *profile, uint32_t position, uint32_t method)
{
    hs_art_dex *dex = &profile->dexes.items[position];
    hs_art_cache cache = {(uint16_t)method, (uint16_t)index_below(make, UINT16_MAX + 1)};
    cache.state = below(make, 6) ? HS_CACHE_TYPES : HS_CACHE_MISSING_TYPES;
    for (uint32_t left = 1 + below(make, 5); left > 0; left--) {
        uint32_t holder = below(make, (uint32_t)profile->dexes.count);
        bool is_foreign = profile->version < HS_ART_015 && holder != position;
        hs_art_cache_add_receiver(&cache, (is_foreign ? holder + 1 : 0) << HS_ART_FOREIGN_SHIFT |
                                              any_type(make, profile, dex));
    }
    hs_art_add_cache(dex, make->arena, &cache);
}

static void fill_dex(maker *make, hs_art_profile *profile, uint32_t position)
{
    hs_art_version version = profile->version;
    hs_art_dex *dex = &profile->dexes.items[position];
    bool is_boot = version == HS_ART_012 || version == HS_ART_016;
    for (uint32_t left = below(make, 3) * below(make, 40); left > 0; left--) {
        uint32_t method = index_below(make, dex->method_count ? dex->method_count : UINT16_MAX + 1);
        unsigned flags = version < HS_ART_009 ? HS_HOT : below(make, is_boot ? 1U << 16 : 8);
        hs_art_add_method(dex, make->arena, method, flags);
        while ((flags & HS_HOT) && version != HS_ART_001 && below(make, 3) == 0)
            add_cache(make, profile, position, method);
    }
    for (uint32_t left = below(make, 3) * below(make, 20); left > 0; left--)
        hs_bits_add(&dex->classes, make->arena, any_type(make, profile, dex));
    while (version >= HS_ART_015 && below(make, 2))
        hs_bits_add(&dex->no_preload, make->arena, any_type(make, profile, dex));
}

static hs_art_profile any_profile(maker *make, hs_art_version version)
{
    hs_art_profile profile = hs_art_profile_new(make->arena, version);
    uint32_t count = below(make, 5), position;
    hs_error error;
    for (uint32_t i = 0; i < count; i++) {
        hs_art_dex like = {hs_text_of(hs_format(make->arena, "base.apk!classes%u.dex", 9 - i))};
        like.checksum = below(make, INT32_MAX) * 2;
        like.type_count = 1 + index_below(make, 65000);
        like.method_count = 1 + index_below(make, UINT16_MAX + 1);
        like = hs_art_dex_in(make->arena, like, version);
        assert_true(hs_art_add_dex(&position, &profile, &like, &error));
    }
    for (position = 0; position < count; position++)
        fill_dex(make, &profile, position);
    hs_art_settle(&profile);
    return profile;
}

static void assert_same_bits(const hs_bits *a, const hs_bits *b)
{
    assert_int_equal(hs_bits_count(a), hs_bits_count(b));
    HS_EACH_BIT (member, a)
        assert_true(hs_bits_has(b, member));
}

static void assert_same_dex(const hs_art_dex *a, const hs_art_dex *b)
{
    assert_true(hs_text_equal(a->key, b->key));
    assert_int_equal(a->checksum, b->checksum);
    assert_int_equal(a->type_count, b->type_count);
    assert_int_equal(a->method_count, b->method_count);
    assert_same_bits(&a->classes, &b->classes);
    assert_same_bits(&a->no_preload, &b->no_preload);
    for (size_t row = 0; row < HS_ART_ROWS; row++)
        assert_same_bits(&a->methods[row], &b->methods[row]);
    assert_int_equal(a->caches.count, b->caches.count);
    for (size_t i = 0; i < a->caches.count; i++) {
        const hs_art_cache *x = &a->caches.items[i], *y = &b->caches.items[i];
        assert_true(x->method == y->method && x->pc == y->pc && x->state == y->state);
        assert_int_equal(x->receiver_count, y->receiver_count);
        assert_memory_equal(x->receivers, y->receivers, x->receiver_count * sizeof *x->receivers);
    }
}

static void assert_reads_as(hs_bytes bytes, const hs_art_profile *expected)
{
    hs_art_profile read;
    hs_error error;
    if (!hs_art_read(&read, expected->arena, bytes, NULL, &error))
        fail_msg("%s", error.message);
    assert_int_equal(read.version, expected->version);
    assert_int_equal(read.dexes.count, expected->dexes.count);
    for (size_t i = 0; i < read.dexes.count; i++)
        assert_same_dex(&read.dexes.items[i], &expected->dexes.items[i]);
    assert_int_equal(read.extras.texts.count, expected->extras.texts.count);
    for (size_t i = 0; i < read.extras.texts.count; i++)
        assert_true(hs_text_equal(read.extras.texts.items[i], expected->extras.texts.items[i]));
}

static const hs_art_version versions[] = {HS_ART_001, HS_ART_005, HS_ART_009, HS_ART_010,
                                          HS_ART_012, HS_ART_015, HS_ART_016};

static hs_bytes bytes_of(const hs_art_profile *profile, hs_dialect dialect)
{
    hs_bytes bytes;
    hs_error error;
    assert_true(hs_art_write_as(&bytes, profile->arena, profile, dialect, &error));
    return bytes;
}

static void a_profile_of_each_version_reads_back(void **state)
{
    maker make = {*state, 1};
    for (size_t i = 0; i < ROUNDS * HS_COUNT(versions); i++) {
        hs_art_profile profile = any_profile(&make, versions[i % HS_COUNT(versions)]);
        assert_reads_as(bytes_of(&profile, i % 2 ? HS_DIALECT_HOTSET : HS_DIALECT_PROFGEN),
                        &profile);
    }
}

static void a_profile_that_is_cut_off_is_refused(void **state)
{
    maker make = {*state, 2};
    for (size_t i = 0; i < 10 * HS_COUNT(versions); i++) {
        hs_art_profile profile = any_profile(&make, versions[i % HS_COUNT(versions)]), read;
        hs_bytes bytes = bytes_of(&profile, HS_DIALECT_HOTSET);
        hs_error error;
        bytes.size = index_below(&make, (uint32_t)bytes.size);
        assert_false(hs_art_read(&read, make.arena, bytes, NULL, &error));
        assert_int_equal(error.status, HS_BAD_INPUT);
    }
}

static hs_art_metadata any_metadata(maker *make, unsigned version)
{
    hs_art_metadata metadata = {version};
    for (uint32_t i = 0, count = below(make, 5); i < count; i++) {
        hs_art_metadata_dex dex = {hs_text_of(hs_format(make->arena, "classes%u.dex", i)), i,
                                   version == 1 ? 0 : index_below(make, UINT16_MAX + 2)};
        for (uint32_t left = below(make, 30); left > 0; left--)
            hs_bits_add(&dex.class_defs, make->arena, index_below(make, UINT16_MAX + 1));
        HS_PUSH(make->arena, &metadata.dexes, dex);
    }
    return metadata;
}

static void assert_metadata_reads_as(hs_arena *arena, hs_bytes bytes,
                                     const hs_art_metadata *expected)
{
    hs_art_metadata read;
    hs_error error;
    assert_true(hs_art_metadata_read(&read, arena, bytes, &error));
    assert_int_equal(read.version, expected->version);
    assert_int_equal(read.dexes.count, expected->dexes.count);
    for (size_t i = 0; i < expected->dexes.count; i++) {
        const hs_art_metadata_dex *a = &read.dexes.items[i], *b = &expected->dexes.items[i];
        assert_true(hs_text_equal(a->key, b->key));
        assert_true(a->position == b->position && a->type_count == b->type_count);
        assert_same_bits(&a->class_defs, &b->class_defs);
    }
}

static void metadata_of_both_versions_reads_back(void **state)
{
    maker make = {*state, 3};
    for (unsigned i = 0; i < ROUNDS; i++) {
        hs_art_metadata metadata = any_metadata(&make, 1 + i % 2);
        assert_metadata_reads_as(make.arena, hs_art_metadata_write(make.arena, &metadata),
                                 &metadata);
    }
}

static void a_dm_archive_reads_back(void **state)
{
    maker make = {*state, 4};
    for (unsigned i = 0; i < ROUNDS; i++) {
        hs_art_profile profile = any_profile(&make, HS_ART_015);
        hs_art_metadata metadata = any_metadata(&make, 2);
        hs_bytes archive;
        hs_zip *zip;
        hs_art_embedded found;
        hs_error error;
        assert_true(hs_art_write_dm(&archive, make.arena, bytes_of(&profile, HS_DIALECT_HOTSET),
                                    hs_art_metadata_write(make.arena, &metadata), &error));
        assert_true(hs_zip_open(&zip, make.arena, archive, &error));
        assert_true(hs_art_find_embedded(&found, make.arena, zip, &error));
        assert_reads_as(found.profile, &profile);
        assert_metadata_reads_as(make.arena, found.metadata, &metadata);
    }
}

static const hs_caches *any_caches(maker *make)
{
    hs_cache_list list = {0};
    while (below(make, 2)) {
        hs_cache cache = {HS_NONE, .declared = below(make, 4) ? any_class(make) : HS_TEXT("")};
        cache.state = below(make, 6) ? HS_CACHE_TYPES : HS_CACHE_MISSING_TYPES;
        for (uint32_t left = 1 + below(make, 6); left > 0; left--)
            hs_cache_add_receiver(&cache, any_class(make));
        HS_PUSH(make->arena, &list, cache);
    }
    return hs_caches_make(make->arena, &list);
}

/* Only profman's form has inline caches and primitive classes. */
static hs_profile any_names(maker *make, hs_art_text_form form)
{
    static const char *const members[] = {"<init>()V", "f(I[J)[La/C1;", "price-impl(La/C0;)Z"};
    static const char *const others[] = {"[[I", "[La/C2;", "S", "I"};
    bool is_whole = form == HS_TEXT_PROFMAN;
    hs_profile profile = {make->arena};
    for (uint32_t left = below(make, 60); left > 0; left--) {
        hs_entry entry = {any_class(make), .kind = below(make, 3) ? HS_METHOD : HS_CLASS};
        if (entry.kind == HS_METHOD) {
            const char *member = members[below(make, HS_COUNT(members))];
            entry.name = hs_text_of(hs_format(make->arena, "%s->%s", entry.name.data, member));
            entry.flags = (uint8_t)(1 + below(make, HS_ALL_FLAGS));
            entry.caches = is_whole && (entry.flags & HS_HOT) ? any_caches(make) : NULL;
        } else if (below(make, 4) == 0) {
            entry.name = hs_text_of(others[below(make, is_whole ? 4 : 2)]);
        }
        hs_profile_add(&profile, entry);
    }
    hs_profile_seal(&profile);
    return profile;
}

static void text_of_both_forms_reads_back(void **state)
{
    maker make = {*state, 5};
    for (unsigned i = 0; i < 2 * ROUNDS; i++) {
        hs_art_text_form form = i % 2 ? HS_TEXT_PROFMAN : HS_TEXT_BASELINE;
        hs_profile written = any_names(&make, form), read = {make.arena};
        hs_buffer text = {make.arena};
        hs_rule_lines patterns = {0};
        hs_error error;
        hs_art_write_text(&text, &written, form);
        assert_true(hs_art_read_text(&read, &patterns,
                                     &(hs_file){"rules.txt", hs_buffer_view(&text)}, &error));
        assert_int_equal(patterns.count, 0);
        assert_int_equal(hs_profile_subtract(make.arena, &written, &read).entries.count, 0);
        assert_int_equal(hs_profile_subtract(make.arena, &read, &written).entries.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_profile_of_each_version_reads_back),
        UNIT_TEST(a_profile_that_is_cut_off_is_refused),
        UNIT_TEST(metadata_of_both_versions_reads_back),
        UNIT_TEST(a_dm_archive_reads_back),
        UNIT_TEST(text_of_both_forms_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
