/* Texts, and what is built on them without the system: buffers, lines, names and JSON. */
#include "support/unit.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/lines.h"
#include "base/names.h"

static void slices_and_searches_stay_inside(void **state)
{
    hs_text text = {"a,b,|,c", 4}, none = {0};
    assert_text(*state, hs_text_slice(text, 2, 99), "b,");
    assert_text(*state, hs_text_slice(text, 3, 1), "");
    assert_int_equal(hs_text_find(text, '|'), 4);
    assert_int_equal(hs_text_find_last(text, ','), 3);
    assert_int_equal(hs_text_find_last(text, 'c'), 4);
    assert_int_equal(hs_text_search(text, HS_TEXT(",b")), 1);
    assert_int_equal(hs_text_search(text, HS_TEXT(",|")), 4);
    assert_false(hs_text_starts(text, HS_TEXT("a,b,|")));
    assert_false(hs_text_ends(text, HS_TEXT(" a,b,")));
    assert_true(hs_text_equal(hs_text_trim(none), HS_TEXT("")));
    assert_text(*state, hs_text_trim(HS_TEXT(" \ta b\t ")), "a b");
    assert_text(*state, hs_text_cut(&text, ','), "a");
    assert_text(*state, hs_text_cut(&text, ';'), "b,");
    assert_int_equal(text.size, 0);
}

static void a_long_part_is_found_among_near_misses(void **state)
{
    (void)state;
    char bytes[400], sought[100];
    for (size_t period = 2; period < 120; period++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = i % period ? 'a' : 'b';
        bytes[350] = 'c';
        hs_text text = {bytes, sizeof bytes}, part = {sought, sizeof sought};
        memcpy(sought, bytes + 300, sizeof sought);
        assert_int_equal(hs_text_search(text, part), 300);
        assert_int_equal(hs_text_search(hs_text_slice(text, 0, 399), part), 399);
        assert_int_equal(hs_text_search(part, text), part.size);
    }
}

static void one_wide_byte_is_found_anywhere(void **state)
{
    (void)state;
    char bytes[20];
    for (size_t size = 0; size < sizeof bytes; size++) {
        for (size_t at = 0; at < sizeof bytes; at++) {
            memset(bytes, 0x7f, sizeof bytes);
            bytes[at] = '\x80';
            assert_int_equal(hs_text_is_ascii((hs_text){bytes, size}), at >= size);
        }
    }
}

static void order_is_that_of_unsigned_bytes(void **state)
{
    (void)state;
    const hs_text rising[] = {{0},           HS_TEXT("B"),   HS_TEXT("a"), HS_TEXT("a\0"),
                              HS_TEXT("aa"), HS_TEXT("\xc3")};
    for (size_t a = 0; a < HS_COUNT(rising); a++)
        for (size_t b = 0; b < HS_COUNT(rising); b++)
            assert_int_equal(HS_ORDER(hs_text_compare(rising[a], rising[b]), 0), HS_ORDER(a, b));
}

/* Each text has an allocation of its own size, so a sanitizer sees any read beyond it. */
static void a_byte_is_found_at_any_place_in_any_size(void **state)
{
    for (size_t size = 0; size < 70; size++) {
        char *plain = memset(hs_arena_take(*state, size), 'a', size);
        char *marked = memset(hs_arena_take(*state, size), 'a', size);
        for (size_t at = size;; marked[--at] = '\xe9') {
            hs_text a = {plain, size}, b = {marked, size};
            assert_int_equal(hs_text_find(b, '\xe9'), at);
            assert_int_equal(hs_text_find_either(b, '\xe9', 'z'), at);
            assert_int_equal(hs_text_find_either(b, 'z', '\xe9'), at);
            assert_int_equal(hs_text_shared_size(a, b), at);
            assert_int_equal(hs_text_shared_size(hs_text_slice(b, 0, size / 2), a),
                             HS_MIN(at, size / 2));
            assert_int_equal(hs_text_equal(a, b), at == size);
            assert_int_equal(hs_text_compare(a, b) < 0, at < size);
            if (at == 0)
                break;
        }
    }
}

static void numbers_are_digits_alone(void **state)
{
    (void)state;
    uint64_t value;
    assert_true(hs_text_number(&value, HS_TEXT("18446744073709551615"), 10));
    assert_int_equal(value, UINT64_MAX);
    assert_true(hs_text_number(&value, HS_TEXT("00000000000000000aF9"), 16));
    assert_int_equal(value, 0xaf9);
    assert_false(hs_text_number(&value, HS_TEXT("18446744073709551616"), 10));
    assert_false(hs_text_number(&value, HS_TEXT("10000000000000000"), 16));
    assert_false(hs_text_number(&value, HS_TEXT("a"), 10));
    const char *bad[] = {"", "-1", "+1", " 1", "1 ", "0x1", "g", "@", "\xc1"};
    for (size_t i = 0; i < HS_COUNT(bad); i++)
        assert_false(hs_text_number(&value, hs_text_of(bad[i]), 16));
}

static void utf8_must_be_well_formed(void **state)
{
    (void)state;
    uint32_t character;
    assert_int_equal(hs_text_character(&character, HS_TEXT("\xf4\x8f\xbf\xbfz")), 4);
    assert_int_equal(character, 0x10ffff);
    assert_true(hs_text_is_utf8(HS_TEXT("a\0\xc2\x80\xe0\xa0\x80\xed\x9f\xbf\xf0\x90\x80\x80")));
    const char *bad[] = {"\x80",  "\xc0\x80",     "\xe0\x9f\xbf",     "\xe2\x82",
                         "\xc3(", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xf8\x90\x80\x80"};
    for (size_t i = 0; i < HS_COUNT(bad); i++)
        assert_false(hs_text_is_utf8(hs_text_of(bad[i])));
}

static void words_for_people(void **state)
{
    assert_string_equal(hs_format_count(*state, 999), "999");
    assert_string_equal(hs_format_count(*state, 1002003), "1,002,003");
    assert_string_equal(hs_format_noun(*state, 1, "class"), "1 class");
    assert_string_equal(hs_format_noun(*state, 0, "class"), "0 classes");
    assert_string_equal(hs_format_noun(*state, 2000, "method"), "2,000 methods");

    hs_strings known = {(const char *[]){"export", "update", "log"}, 3};
    assert_string_equal(hs_text_suggest(HS_TEXT("udpate"), &known), "update");
    assert_string_equal(hs_text_suggest(HS_TEXT("LOG"), &known), "log");
    assert_null(hs_text_suggest(HS_TEXT("banana"), &known));
    assert_null(hs_text_suggest(hs_text_of(hs_format(*state, "%500s", "log")), &known));
}

static void a_buffer_takes_any_size(void **state)
{
    hs_buffer out = {*state};
    assert_non_null(hs_buffer_view(&out).data);
    for (int width = 1; width < 300; width++) {
        size_t before = out.size;
        hs_buffer_format(&out, "%*d", width, 7);
        assert_text(*state, hs_text_from(hs_buffer_view(&out), before),
                    hs_format(*state, "%*d", width, 7));
    }
    hs_buffer_uint(&out, 0x64636261, 3);
    assert_true(hs_text_starts(hs_buffer_view(&out), HS_TEXT("7 7  7")));
    assert_true(hs_text_ends(hs_buffer_view(&out), HS_TEXT("7abc")));
}

static void numbers_are_written_as_printf_would(void **state)
{
    const unsigned long long numbers[] = {0, 9, 10, 15, 16, 99, 100, 4096, UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < HS_COUNT(numbers); i++) {
        hs_buffer out = {*state};
        hs_buffer_number(&out, numbers[i], 10);
        hs_buffer_char(&out, ' ');
        hs_buffer_number(&out, numbers[i], 16);
        assert_text(*state, hs_buffer_view(&out),
                    hs_format(*state, "%llu %llx", numbers[i], numbers[i]));
    }
}

static void escapes_read_back(void **state)
{
    hs_buffer all = {*state}, escaped = {*state};
    hs_text plain;
    hs_buffer_escape(&escaped, HS_TEXT("a \\\n\x7f\xc3\xa9"));
    assert_text(*state, hs_buffer_view(&escaped), "a \\x5c\\x0a\\x7f\xc3\xa9");

    for (unsigned byte = 0; byte < 256; byte++)
        hs_buffer_uint(&all, byte, 1);
    hs_buffer_string(&all, "\\x41");
    escaped.size = 0;
    hs_buffer_escape(&escaped, hs_buffer_view(&all));
    for (size_t i = 0; i < escaped.size; i++)
        assert_true((unsigned char)escaped.data[i] >= ' ');
    assert_true(hs_text_unescape(&plain, *state, hs_buffer_view(&escaped)));
    assert_true(hs_text_equal(plain, hs_buffer_view(&all)));

    const char *bad[] = {"\\", "a\\x4", "\\n00", "\\x4g", "\\x41\\"};
    for (size_t i = 0; i < HS_COUNT(bad); i++)
        assert_false(hs_text_unescape(&plain, *state, hs_text_of(bad[i])));
}

/* Each line with a bar after it. */
static hs_text split(hs_arena *arena, hs_text content)
{
    hs_file file = {"f", content};
    hs_buffer out = {arena};
    hs_lines lines;
    hs_error error;
    assert_true(hs_lines_open(&lines, &file, &error));
    size_t count = 0;
    for (hs_text line; hs_lines_next(&line, &lines);) {
        assert_int_equal(lines.number, ++count);
        hs_buffer_format(&out, "%.*s|", HS_SHOW(line));
    }
    return hs_buffer_view(&out);
}

static void lines_end_in_any_way(void **state)
{
    assert_text(*state, split(*state, HS_TEXT("\xef\xbb\xbfx\r\n\xef\xbb\xbfy")), "x|y|");
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        hs_buffer content = {*state}, expected = {*state};
        char last = '\n';
        for (uint32_t left = unit_random(&seed, 9); left; left--) {
            char byte = "x\r\n"[unit_random(&seed, 3)];
            hs_buffer_char(&content, byte);
            if (byte != '\n' || last != '\r')
                hs_buffer_string(&expected, byte == 'x' ? "x" : "|");
            last = byte;
        }
        hs_buffer_string(&expected, last == 'x' ? "|" : "");
        assert_text(*state, split(*state, hs_buffer_view(&content)),
                    hs_text_copy(*state, hs_buffer_view(&expected)).data);
    }
}

static void what_is_no_text_is_named(void **state)
{
    (void)state;
    const struct {
        hs_text content;
        const char *cause;
    } cases[] = {
        {HS_TEXT("\xff\xfex\0"), "f is UTF-16"},
        {HS_TEXT("\xfe\xff\0x"), "f is UTF-16"},
        {HS_TEXT("one\ntwo\0"), "NUL byte at offset 7"},
        {HS_TEXT("\xfd\x37zXZ\0\0\4"), "f is compressed with xz"},
        {HS_TEXT("\x28\xb5\x2f\xfd\x24"), "f is compressed with zstd"},
        {HS_TEXT("version https://git-lfs.github.com/spec/v1\n"), "Git LFS"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        hs_lines lines;
        hs_error error;
        assert_false(hs_lines_open(&lines, &(hs_file){"f", cases[i].content}, &error));
        assert_int_equal(error.status, HS_BAD_INPUT);
        assert_non_null(strstr(error.message, cases[i].cause));
    }
}

static void names_keep_their_numbers(void **state)
{
    hs_names names = {*state};
    hs_buffer reused = {*state};
    assert_int_equal(hs_names_find(&names, HS_TEXT("")), HS_NONE);
    for (uint32_t i = 0; i < 10000; i++, reused.size = 0) {
        hs_buffer_uint(&reused, i % 5000, 4);
        assert_int_equal(hs_names_find(&names, hs_buffer_view(&reused)),
                         i < 5000 ? HS_NONE : i - 5000);
        assert_int_equal(hs_names_add_copy(&names, hs_buffer_view(&reused)), i % 5000);
    }
    assert_int_equal(hs_names_add(&names, (hs_text){0}), 5000);
    assert_int_equal(hs_names_find(&names, HS_TEXT("")), 5000);
}

/* Records hold these. The values are XXH3's published ones for no input. */
static void hashes_never_change(void **state)
{
    (void)state;
    assert_int_equal(hs_hash(HS_TEXT(""), 0), 0x2d06800538d394c2);
    hs_digest digest = hs_digest_of(HS_TEXT(""));
    assert_string_equal(digest.hex, "99aa06d3014798d86001c324468d497f");
}

static void json_takes_any_text(void **state)
{
    json_t *value = json_pack("{so so so}", "z", hs_json_text(HS_TEXT("\"\0\xff\xc3\xa9")), "a",
                              hs_json_string(NULL), "n", hs_json_count(UINT64_MAX));
    hs_buffer out = {*state};
    hs_json_write_line(&out, hs_json_own(*state, value));
    assert_text(*state, hs_buffer_view(&out),
                "{\"z\":\"\\\"\\u0000\xef\xbf\xbd\xc3\xa9\",\"a\":null,"
                "\"n\":9223372036854775807}\n");
}

static void json_is_read_or_placed(void **state)
{
    json_t *value;
    hs_error error;
    hs_buffer out = {*state}, deep = {*state};
    assert_true(hs_json_parse(&value, *state, HS_TEXT("\xef\xbb\xbf[1,\r\n2]"), "f", &error));
    hs_json_write(&out, value);
    assert_text(*state, hs_buffer_view(&out), "[\n  1,\n  2\n]\n");
    assert_false(hs_json_parse(&value, *state, HS_TEXT("[1,\n2,]"), "f", &error));
    assert_non_null(strstr(error.message, "f:2:3: bad JSON"));
    assert_false(hs_json_parse(&value, *state, (hs_text){0}, "f", &error));
    memset(hs_buffer_extend(&deep, 1000000), '[', 1000000);
    assert_false(hs_json_parse(&value, *state, hs_buffer_view(&deep), "f", &error));
    assert_non_null(strstr(error.message, "32 deep"));
}

static void a_control_byte_is_escaped_and_found_anywhere(void **state)
{
    char bytes[50];
    for (size_t size = 1; size <= sizeof bytes; size++) {
        for (size_t at = 0; at < size; at++) {
            hs_text text = {memset(bytes, 0xe9, size), size};
            hs_buffer escaped = {*state};
            bytes[at] = "\x1f\x7f\\"[size % 3];
            hs_buffer_escape(&escaped, text);
            assert_int_equal(escaped.size, size + 3);
            assert_int_equal(hs_text_find_last(text, bytes[at]), at);
            assert_int_equal(hs_text_find_last(text, 'a'), size);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(slices_and_searches_stay_inside),
        UNIT_TEST(a_long_part_is_found_among_near_misses),
        UNIT_TEST(order_is_that_of_unsigned_bytes),
        UNIT_TEST(a_byte_is_found_at_any_place_in_any_size),
        UNIT_TEST(numbers_are_digits_alone),
        UNIT_TEST(utf8_must_be_well_formed),
        UNIT_TEST(words_for_people),
        UNIT_TEST(one_wide_byte_is_found_anywhere),
        UNIT_TEST(a_buffer_takes_any_size),
        UNIT_TEST(numbers_are_written_as_printf_would),
        UNIT_TEST(escapes_read_back),
        UNIT_TEST(lines_end_in_any_way),
        UNIT_TEST(what_is_no_text_is_named),
        UNIT_TEST(names_keep_their_numbers),
        UNIT_TEST(hashes_never_change),
        UNIT_TEST(json_takes_any_text),
        UNIT_TEST(json_is_read_or_placed),
        UNIT_TEST(a_control_byte_is_escaped_and_found_anywhere),
    };
    hs_json_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
