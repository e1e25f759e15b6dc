/* A libzip that leaves its source somewhere else than Debian's does, as one that reads ahead would.
 */
#include "support/unit.h"

#include <zip.h>

static zip_int64_t told;
#define zip_source_tell(source) told
#include "base/zip.c" /* NOLINT(bugprone-suspicious-include) */

static void an_entry_is_right_wherever_the_source_stands(void **state)
{
    const hs_zip_member members[] = {{"one", HS_TEXT("the first")}, {"two", HS_TEXT("the other")}};
    hs_bytes archive = {0}, packed = {0};
    hs_zip *zip;
    hs_zip_entry entry = {0};
    hs_error error;
    size_t in_place = 0;
    assert_true(hs_zip_write(&archive, *state, members, HS_COUNT(members), &error));
    assert_true(hs_zip_open(&zip, *state, archive, &error) && hs_zip_find(&entry, zip, "two"));
    if (!zip) /* for the analyser, which does not know that a failed assertion jumps */
        return;
    for (told = -1; told < (zip_int64_t)archive.size + 2; told++) {
        assert_true(hs_zip_take(&packed, *state, zip, &entry, &error));
        assert_text(*state, packed, "the other");
        in_place += packed.data == archive.data + hs_text_search(archive, packed);
    }
    assert_int_equal(in_place, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(an_entry_is_right_wherever_the_source_stands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
