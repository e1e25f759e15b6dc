/* Memory and binary data: arenas, cursors, bit sets, compression and zip archives. */
#include "support/unit.h"

#include "base/bits.h"
#include "base/buffer.h"
#include "base/compress.h"
#include "base/cursor.h"
#include "base/limits.h"
#include "base/zip.h"

static void lists_keep_their_items_as_they_grow(void **state)
{
    HS_LIST(size_t) rising = {0}, falling = {0};
    for (size_t i = 0; i < 50000; i++) {
        HS_PUSH(*state, &rising, i);
        HS_PUSH(*state, &falling, 50000 - i);
        const char *odd = HS_NEW(*state, char, i % 7 + 1);
        assert_true(odd[i % 7] == 0 && (uintptr_t)odd % _Alignof(max_align_t) == 0);
    }
    for (size_t i = 0; i < rising.count; i++)
        assert_true(rising.items[i] == i && falling.items[i] == 50000 - i);
}

static void new_items_are_zero_in_chunks_of_any_size(void **state)
{
    for (size_t i = 0; i < 7000; i++) {
        char *items = HS_NEW(*state, char, 1000);
        assert_int_equal(items[0] | items[999], 0);
        assert_int_equal((uintptr_t)items % _Alignof(max_align_t), 0);
        memset(items, 1, 1000);
        memset(hs_arena_take(*state, i % 24), 1, i % 24);
    }
}

static void append_one(void *log)
{
    hs_buffer_char(log, '1');
}

static void append_two(void *log)
{
    hs_buffer_char(log, '2');
}

static void the_latest_deferred_call_runs_first(void **state)
{
    hs_buffer log = {*state};
    hs_arena *parent = hs_arena_new();
    hs_arena_defer(parent, append_one, &log);
    hs_arena_defer(hs_arena_child(parent), append_two, &log);
    hs_arena_free(parent);
    assert_text(*state, hs_buffer_view(&log), "21");
}

static void a_cursor_remembers_its_first_failure(void **state)
{
    hs_error error;
    hs_cursor in = hs_cursor_of(HS_TEXT("\1\2\3hi\0\xff\xff\xff"));
    assert_int_equal(hs_cursor_u8(&in), 1);
    assert_int_equal(hs_cursor_u16(&in), 0x302);
    assert_text(*state, hs_cursor_string(&in), "hi");
    assert_true(hs_cursor_check(&in, &error, "header"));
    assert_int_equal(hs_cursor_u32(&in), 0);

    hs_cursor_seek(&in, 0);
    assert_int_equal(hs_cursor_u8(&in), 0);
    assert_int_equal(hs_cursor_left(&in), 0);
    assert_false(hs_cursor_require(&in, true, "unused"));
    hs_cursor_fail(&in, "later");
    assert_false(hs_cursor_check(&in, &error, "header"));
    assert_int_equal(error.status, HS_BAD_INPUT);
    assert_string_equal(error.message, "bad header at offset 6: it is cut off");
}

static void a_cursor_stays_inside(void **state)
{
    hs_cursor in = hs_cursor_at(HS_TEXT("abc"), 1);
    assert_int_equal(hs_cursor_text(&in, UINT64_MAX).size, 0);
    assert_non_null(in.failure);
    assert_null(hs_cursor_at(HS_TEXT("abc"), 3).failure);
    assert_non_null(hs_cursor_at(HS_TEXT("abc"), 4).failure);
    in = hs_cursor_of(HS_TEXT("no end"));
    assert_text(*state, hs_cursor_string(&in), "");
    assert_non_null(in.failure);
}

static void a_part_fails_at_its_place_in_the_file(void **state)
{
    (void)state;
    hs_error error;
    hs_cursor in = hs_cursor_at(HS_TEXT("0123456789"), 2);
    in.origin = 100;
    hs_cursor outer = hs_cursor_part(&in, 6);
    hs_cursor_u8(&outer);
    hs_cursor inner = hs_cursor_part(&outer, 3);
    hs_cursor_u16(&inner);
    hs_cursor_u16(&inner);
    hs_cursor_join(&outer, &inner);
    hs_cursor_join(&in, &outer);
    assert_false(hs_cursor_check(&in, &error, "x"));
    assert_string_equal(error.message, "bad x at offset 105: it is cut off");
}

#define NINE(byte) byte byte byte byte byte byte byte byte byte

static void numbers_of_variable_length(void **state)
{
    (void)state;
    hs_cursor in = hs_cursor_of(HS_TEXT("\xe5\x8e\x26" NINE("\xff") "\x01"));
    assert_int_equal(hs_cursor_uleb(&in), 624485);
    assert_int_equal(hs_cursor_uleb(&in), UINT64_MAX);
    assert_null(in.failure);
    in = hs_cursor_of(HS_TEXT("\x3f\x40\xc0\xbb\x78" NINE("\x80") "\x7f"));
    assert_int_equal(hs_cursor_sleb(&in), 63);
    assert_int_equal(hs_cursor_sleb(&in), -64);
    assert_int_equal(hs_cursor_sleb(&in), -123456);
    assert_int_equal(hs_cursor_sleb(&in), INT64_MIN);
    assert_null(in.failure);

    const hs_bytes bad[] = {HS_TEXT(""), HS_TEXT("\xff"), HS_TEXT(NINE("\x80") "\x80\x00")};
    for (size_t i = 0; i < HS_COUNT(bad); i++) {
        in = hs_cursor_of(bad[i]);
        assert_int_equal(hs_cursor_sleb(&in), 0);
        assert_non_null(in.failure);
    }
}

static void bits_run_in_order(void **state)
{
    const uint32_t members[] = {0, 63, 64, 127, 100000};
    hs_bits bits = {0}, more = {0};
    assert_false(hs_bits_any(&bits) || hs_bits_has(&bits, 5));
    for (size_t i = 0; i < HS_COUNT(members); i++)
        hs_bits_add(i % 2 ? &bits : &more, *state, members[i]);
    hs_bits_unite(&bits, *state, &more);
    hs_bits_unite(&bits, *state, &bits);
    hs_buffer seen = {*state};
    HS_EACH_BIT (member, &bits)
        hs_buffer_format(&seen, "%u ", member);
    assert_text(*state, hs_buffer_view(&seen), "0 63 64 127 100000 ");
    assert_int_equal(hs_bits_count(&bits), 5);
}

static void a_bitmap_is_taken_from_any_bit(void **state)
{
    uint64_t seed = 2;
    enum { SIZE = 40 };
    uint8_t *bitmap = HS_NEW(*state, uint8_t, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        bitmap[i] = (uint8_t)unit_random(&seed, 256);
    for (int round = 0; round < 500; round++) {
        uint32_t start = unit_random(&seed, 350), width = unit_random(&seed, 200);
        hs_bits bits = {0};
        hs_bits_add_bitmap(&bits, *state, (hs_bytes){(const char *)bitmap, SIZE}, start, width);
        for (uint32_t i = 0, at = start; i < 300; i++, at++)
            assert_int_equal(hs_bits_has(&bits, i),
                             i < width && at < SIZE * 8 && (bitmap[at / 8] >> at % 8 & 1));
    }
}

static void only_a_whole_stream_of_the_right_size_inflates(void **state)
{
    hs_bytes plain = hs_text_of(hs_format(*state, "%5000s", "end")), out;
    hs_bytes packed = hs_deflate(*state, plain);
    assert_true(hs_text_starts(packed, HS_TEXT("\x78\x01"))); /* level 1, as ART writes */
    assert_true(hs_inflate(&out, *state, packed, plain.size, HS_ZLIB));
    assert_true(hs_text_equal(out, plain));
    assert_true(hs_inflate(&out, *state, hs_text_slice(packed, 2, packed.size - 4), plain.size,
                           HS_RAW_DEFLATE));
    assert_true(hs_inflate(&out, *state, hs_deflate(*state, (hs_bytes){0}), 0, HS_ZLIB));

    const size_t wrong_sizes[] = {0, plain.size - 1, plain.size + 1, SIZE_MAX};
    for (size_t i = 0; i < HS_COUNT(wrong_sizes); i++)
        assert_false(hs_inflate(&out, *state, packed, wrong_sizes[i], HS_ZLIB));
    for (size_t size = 0; size < packed.size; size++)
        assert_false(hs_inflate(&out, *state, hs_text_slice(packed, 0, size), plain.size, HS_ZLIB));
    hs_bytes longer = {hs_text_copy(*state, packed).data, packed.size + 1};
    assert_false(hs_inflate(&out, *state, longer, plain.size, HS_ZLIB));
    assert_int_equal(hs_crc32(HS_TEXT("123456789")), 0xcbf43926);
}

static hs_bytes make_archive(hs_arena *arena)
{
    const hs_zip_member members[] = {{"dir/one", HS_TEXT("content")}, {"empty", {0}}};
    hs_bytes bytes;
    hs_error error;
    assert_true(hs_zip_write(&bytes, arena, members, HS_COUNT(members), &error));
    return bytes;
}

static bool read_member(hs_bytes *out, hs_arena *arena, hs_bytes archive, const char *name,
                        hs_error *error)
{
    hs_zip *zip;
    hs_zip_entry entry;
    return hs_zip_open(&zip, arena, archive, error) && hs_zip_find(&entry, zip, name) &&
           hs_zip_read(out, arena, zip, &entry, error);
}

static void an_archive_reads_back(void **state)
{
    hs_bytes archive = make_archive(*state), content = {0};
    hs_zip *zip;
    hs_error error;
    assert_true(hs_zip_recognise(archive));
    hs_cursor time_and_date = hs_cursor_at(archive, 10);
    assert_int_equal(hs_cursor_u32(&time_and_date), 0x02210000); /* 1981 begins */
    assert_true(hs_zip_open(&zip, *state, archive, &error));
    assert_int_equal(hs_zip_count(zip), 2);
    assert_string_equal(hs_zip_name(zip, 1), "empty");
    assert_true(read_member(&content, *state, archive, "dir/one", &error));
    assert_text(*state, content, "content");
    assert_true(read_member(&content, *state, archive, "empty", &error));
    assert_int_equal(content.size, 0);
    assert_false(read_member(&content, *state, archive, "one", &error));
}

static void a_damaged_archive_never_gives_other_content(void **state)
{
    hs_bytes archive = make_archive(*state), content;
    hs_error error;
    for (size_t at = 1; at < archive.size; at++) {
        assert_false(read_member(&content, *state, hs_text_slice(archive, 0, at), "empty", &error));
        assert_int_equal(error.status, HS_BAD_INPUT);
        hs_buffer changed = {*state};
        hs_buffer_text(&changed, archive);
        changed.data[at] ^= 1;
        if (read_member(&content, *state, hs_buffer_view(&changed), "dir/one", &error))
            assert_text(*state, content, "content");
    }
}

static void an_entry_is_checked_against_the_directory(void **state)
{
    hs_bytes plain = HS_TEXT("content"), out, stream = hs_deflate(*state, plain);
    hs_bytes packed = hs_text_slice(stream, 2, stream.size - 4);
    hs_zip_entry entry = {"e", .size = plain.size, .crc = hs_crc32(plain), .method = 8};
    hs_error error;
    assert_true(hs_zip_unpack(&out, *state, packed, &entry, &error));
    assert_text(*state, out, "content");
    entry.crc++;
    assert_false(hs_zip_unpack(&out, *state, packed, &entry, &error));
    assert_string_equal(error.message, "e is damaged: its CRC is wrong");
    entry.method = 12;
    assert_false(hs_zip_unpack(&out, *state, packed, &entry, &error));
    assert_non_null(strstr(error.message, "method 12"));

    hs_zip *zip;
    assert_true(hs_zip_open(&zip, *state, make_archive(*state), &error));
    entry.size = HS_MAX_ZIP_ENTRY_BYTES + 1;
    assert_false(hs_zip_read(&out, *state, zip, &entry, &error));
    assert_non_null(strstr(error.message, "over the limit"));
}

static void a_stream_in_parts_inflates(void **state)
{
    const size_t sizes[] = {0, 1, UINT16_MAX, UINT16_MAX + 1, (size_t)2 * UINT16_MAX};
    for (size_t i = 0; i < 2 * HS_COUNT(sizes); i++) {
        hs_buffer plain = {*state}, packed = {*state};
        while (plain.size < 4 + sizes[i / 2])
            hs_buffer_uint(&plain, plain.size % 251, 1);
        hs_bytes whole = hs_buffer_view(&plain), out;
        hs_texts parts =
            hs_deflate_quickly(*state, hs_text_slice(whole, 0, 4), hs_text_from(whole, 4), i % 2);
        for (size_t part = 0; part < parts.count; part++)
            hs_buffer_text(&packed, parts.items[part]);
        assert_true(hs_inflate(&out, *state, hs_buffer_view(&packed), whole.size, HS_ZLIB));
        assert_true(hs_text_equal(out, whole));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(lists_keep_their_items_as_they_grow),
        UNIT_TEST(new_items_are_zero_in_chunks_of_any_size),
        UNIT_TEST(the_latest_deferred_call_runs_first),
        UNIT_TEST(a_cursor_remembers_its_first_failure),
        UNIT_TEST(a_cursor_stays_inside),
        UNIT_TEST(a_part_fails_at_its_place_in_the_file),
        UNIT_TEST(numbers_of_variable_length),
        UNIT_TEST(bits_run_in_order),
        UNIT_TEST(a_bitmap_is_taken_from_any_bit),
        UNIT_TEST(only_a_whole_stream_of_the_right_size_inflates),
        UNIT_TEST(an_archive_reads_back),
        UNIT_TEST(a_damaged_archive_never_gives_other_content),
        UNIT_TEST(an_entry_is_checked_against_the_directory),
        UNIT_TEST(a_stream_in_parts_inflates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
