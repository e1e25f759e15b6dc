/* The commands check names before the store sees them. The store does not count on that. */
#include "support/unit.h"

#include "base/file.h"
#include "store/store.h"

#define TOP "store_test_names.d"

static bool write_record(hs_store *store, hs_arena *arena, const char *target, const char *revision,
                         hs_error *error)
{
    hs_record *record = hs_record_new(arena, target, revision);
    record->runtime = "art";
    assert_true(hs_store_lock(store, error));
    bool done = hs_store_write(store, &record, 1, error);
    hs_store_unlock(store);
    return done;
}

static void no_name_leads_to_the_store_next_door(void **state)
{
    static const char *const ways[][2] = {{"../theirs/app", "v1"},
                                          {"app", "../../../theirs/app/named/v1"}};
    hs_arena *arena = *state;
    hs_store *ours, *theirs;
    hs_error error;
    assert_true(hs_file_remove(arena, TOP, &error));
    assert_true(hs_store_open_folder(&ours, arena, TOP "/ours", &error));
    assert_true(hs_store_open_folder(&theirs, arena, TOP "/theirs", &error));
    assert_true(write_record(ours, arena, "app", "v0", &error));
    assert_true(write_record(theirs, arena, "app", "v1", &error));

    for (size_t i = 0; i < HS_COUNT(ways); i++) {
        hs_record *found;
        assert_true(hs_store_read(&found, ours, ways[i][0], ways[i][1], HS_RECORD_WHOLE, &error));
        assert_null(found);
        assert_false(write_record(ours, arena, ways[i][0], ways[i][1], &error));
        assert_non_null(strstr(error.message, "cannot name a record"));
    }
    hs_strings revisions;
    assert_true(hs_store_list_revisions(&revisions, ours, ways[0][0], &error));
    assert_int_equal(revisions.count, 0);
    assert_true(hs_file_remove(arena, TOP, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(no_name_leads_to_the_store_next_door)};
    hs_json_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
