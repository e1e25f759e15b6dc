/* Which names a dex file may have. */
#include "support/unit.h"

#include "formats/dex/descriptor.h"

static void classes(void **state)
{
    (void)state;
    const char *valid[] = {"La;", "La/b-c/D$1 e_;", "[[I", "V", "Lcaf\xc3\xa9/\xf0\x9f\x98\x80;"};
    const char *invalid[] = {"",    "L;",    "La",      "L/a;",   "La/;",    "La//b;",
                             "[V",  "La;b;", "La.b/C;", "La\nb;", "La\xc3;", "La\xe2\x80\xa8;",
                             "a/B;"};
    for (size_t i = 0; i < HS_COUNT(valid); i++)
        assert_true(hs_descriptor_is_valid(hs_text_of(valid[i])));
    for (size_t i = 0; i < HS_COUNT(invalid); i++)
        assert_false(hs_descriptor_is_valid(hs_text_of(invalid[i])));
}

static void each_ascii_byte(void **state)
{
    (void)state;
    for (int byte = 0; byte < 0x80; byte++) {
        const char descriptor[] = {'L', 'a', (char)byte, 'b', ';'};
        bool is_letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
        assert_int_equal(hs_descriptor_is_valid((hs_text){descriptor, sizeof descriptor}),
                         is_letter || hs_text_has(HS_TEXT("0123456789 $-_/"), (char)byte));
    }
}

static bool is_method_name(const char *name)
{
    return hs_method_name_is_valid(
        &(hs_method_name){HS_TEXT("La;"), hs_text_of(name), HS_TEXT("I[La;"), HS_TEXT("V")});
}

static void methods(void **state)
{
    (void)state;
    const char *invalid[] = {"", "<>", "<", "<init", "init>", "a/b", "<<a>>"};
    assert_true(is_method_name("<init>") && is_method_name("lambda$run$0"));
    hs_method_name clone = {HS_TEXT("[I"), HS_TEXT("clone"), HS_TEXT(""), HS_TEXT("La;")};
    assert_true(hs_method_name_is_valid(&clone));
    clone.owner = HS_TEXT("I");
    assert_false(hs_method_name_is_valid(&clone));
    for (size_t i = 0; i < HS_COUNT(invalid); i++)
        assert_false(is_method_name(invalid[i]));
}

static void a_long_name_allows_the_bytes_that_a_short_one_does(void **state)
{
    (void)state;
    char name[50];
    for (size_t size = 5; size <= sizeof name; size++) {
        for (size_t at = 1; at + 1 < size; at++) {
            hs_text text = {memset(name, 'a', size), size};
            name[0] = 'L';
            name[size - 1] = ';';
            for (int byte = 0; byte <= UINT8_MAX; byte++) {
                char short_name[] = {'L', 'a', name[at] = (char)byte, 'a', ';'};
                bool is_at_an_end = at == 1 || at + 2 == size;
                assert_int_equal(hs_descriptor_is_valid(text),
                                 hs_descriptor_is_valid((hs_text){short_name, sizeof short_name}) &&
                                     !(byte == '/' && is_at_an_end));
            }
            name[at] = name[at + 1] = '/';
            assert_false(hs_descriptor_is_valid(text));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(classes),
        UNIT_TEST(each_ascii_byte),
        UNIT_TEST(methods),
        UNIT_TEST(a_long_name_allows_the_bytes_that_a_short_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
