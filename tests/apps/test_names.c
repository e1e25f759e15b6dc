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

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(classes), UNIT_TEST(each_ascii_byte),
                                       UNIT_TEST(methods)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
