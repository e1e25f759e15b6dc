/* The matcher and its short cuts, against the wildcards' plain definition. */
#include "support/unit.h"

#include "formats/art/wildcard.h"

static bool plainly_matches(const char *pattern, const char *text)
{
    size_t stars = strspn(pattern, "*");
    if (stars)
        return plainly_matches(pattern + stars, text) ||
               (*text && (stars > 1 || !strchr("/;", *text)) && plainly_matches(pattern, text + 1));
    if (!*pattern || !*text)
        return *pattern == *text;
    return (*pattern == '?' ? !strchr("/;$-", *text) : *pattern == *text) &&
           plainly_matches(pattern + 1, text + 1);
}

static void fill(char *out, uint64_t *seed, const char *alphabet)
{
    size_t size = unit_random(seed, 8);
    for (size_t i = 0; i < size; i++)
        out[i] = alphabet[unit_random(seed, (uint32_t)strlen(alphabet))];
    out[size] = '\0';
}

static void it_agrees_with_the_definition(void **state)
{
    (void)state;
    uint64_t seed = 1;
    size_t matches = 0;
    for (size_t i = 0; i < 100000; i++) {
        char pattern[8], text[8];
        fill(pattern, &seed, "aab/;***?");
        fill(text, &seed, "aaab/;$");
        bool expected = plainly_matches(pattern, text);
        if (hs_wildcard_match(hs_text_of(pattern), hs_text_of(text)) != expected)
            fail_msg("`%s` against `%s`", pattern, text);
        matches += expected;
    }
    assert_true(matches > 2000);
}

static void a_question_mark_takes_one_whole_character(void **state)
{
    (void)state;
    assert_true(hs_wildcard_match(HS_TEXT("a?b"), HS_TEXT("a\xe6\xbc\xa2"
                                                          "b")));
    assert_false(hs_wildcard_match(HS_TEXT("a??b"), HS_TEXT("a\xe6\xbc\xa2"
                                                            "b")));
}

/* A matcher that backtracks would not end. */
static void many_stars_do_not_multiply_the_work(void **state)
{
    hs_buffer pattern = {*state}, text = {*state};
    for (size_t i = 0; i < 200; i++) {
        hs_buffer_string(&pattern, "*a");
        hs_buffer_string(&text, "aaa");
    }
    hs_buffer_string(&pattern, "*b*");
    assert_false(hs_wildcard_match(hs_buffer_view(&pattern), hs_buffer_view(&text)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(it_agrees_with_the_definition),
        UNIT_TEST(a_question_mark_takes_one_whole_character),
        UNIT_TEST(many_stars_do_not_multiply_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
