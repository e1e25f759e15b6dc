/* What takes no lock, such as a fetch, can move the ref under a writer. */
#include "support/unit.h"

#include "base/process.h"
#include "store/git/store.h"

static hs_record *record_of(hs_arena *arena, const char *revision, const char *method)
{
    hs_record *record = hs_record_new(arena, "app", revision);
    record->runtime = "art";
    hs_profile_add(&record->reference, (hs_entry){hs_text_of(method), .flags = HS_HOT});
    return record;
}

static hs_repository *make_repository(hs_arena *arena)
{
    const char *folder = "store_test_ref.git";
    hs_finished made;
    hs_repository *repository;
    hs_error error;
    assert_true(hs_file_remove(arena, folder, &error));
    assert_true(hs_process_run(&made, arena,
                               (const char *[]){"git", "init", "--bare", folder, NULL}, &error));
    assert_true(hs_repository_find(&repository, arena, folder, &error));
    assert_non_null(strstr(repository->common, folder));
    return repository;
}

static void a_write_is_made_again_on_the_moved_ref(void **state)
{
    hs_arena *arena = *state;
    hs_repository *repository = make_repository(arena);
    hs_store *ours, *rival = &hs_git_store_new(arena, repository, HS_STORE_REF, "other")->store;
    hs_error error;
    assert_true(hs_store_open_git(&ours, arena, repository, &error));
    /* The first round races to create the ref, and the second to move it. */
    for (uint64_t round = 0; round < 2; round++) {
        const char *both = round ? "v3" : "v1", *apart = round ? "v4" : "v2";
        hs_record *theirs[] = {record_of(arena, both, "theirs"), record_of(arena, apart, "apart")};
        hs_record *record = record_of(arena, both, "ours");
        assert_true(hs_store_lock(ours, &error) && hs_store_lock(rival, &error));
        assert_true(hs_store_write(rival, theirs, 2, &error));
        assert_true(hs_store_write(ours, &record, 1, &error));
        hs_store_unlock(ours);
        hs_store_unlock(rival);

        hs_strings revisions;
        assert_true(hs_store_list_revisions(&revisions, ours, "app", &error));
        assert_int_equal(revisions.count, 2 * round + 2);
        assert_true(hs_store_read(&record, ours, "app", both, HS_RECORD_WHOLE, &error));
        assert_int_equal(record->reference.entries.count, 2);
        assert_int_equal(record->sequence, 3 * round + 3);
    }
    assert_true(hs_file_remove(arena, repository->common, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(a_write_is_made_again_on_the_moved_ref)};
    hs_json_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
