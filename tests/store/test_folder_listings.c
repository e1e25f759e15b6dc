/* A reader keeps its listings while another process writes between its reads. */
#include "support/unit.h"

#include "base/file.h"
#include "store/store.h"

#define FOLDER "store_test_folder_listings.d"

static void change(hs_store *store, hs_arena *arena, const char *target, const char *revision,
                   bool removes)
{
    hs_record *record = hs_record_new(arena, target, revision);
    hs_removal removal = {target, {&revision, 1}, true};
    hs_error error;
    record->runtime = "art";
    assert_true(hs_store_lock(store, &error));
    assert_true(removes ? hs_store_remove(store, &removal, 1, &error)
                        : hs_store_write(store, &record, 1, &error));
    hs_store_unlock(store);
}

static bool finds(hs_store *store, const char *target, const char *revision)
{
    hs_record *record;
    hs_error error;
    assert_true(hs_store_read(&record, store, target, revision, HS_RECORD_WHOLE, &error));
    return record != NULL;
}

static void a_reader_sees_new_names_and_a_name_that_moved(void **state)
{
    hs_arena *arena = *state;
    hs_store *reader, *writer;
    hs_error error;
    assert_true(hs_file_remove(arena, FOLDER, &error));
    assert_true(hs_store_open_folder(&reader, arena, FOLDER, &error));
    assert_true(hs_store_open_folder(&writer, arena, FOLDER, &error));
    change(writer, arena, "app", "v1", false);
    assert_true(finds(reader, "app", "v1"));
    assert_false(finds(reader, "App", "v1"));

    change(writer, arena, "App", "v1", false);
    assert_true(finds(reader, "App", "v1"));
    assert_false(finds(reader, "app", "v2"));
    change(writer, arena, "app", "v2", false);
    assert_true(finds(reader, "app", "v2"));

    change(writer, arena, "app", "v1", true);
    change(writer, arena, "app", "V1", false);
    change(writer, arena, "app", "v1", false);
    assert_true(finds(reader, "app", "v1"));
    assert_true(finds(reader, "app", "V1"));
    assert_true(hs_file_remove(arena, FOLDER, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(a_reader_sees_new_names_and_a_name_that_moved)};
    hs_json_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
