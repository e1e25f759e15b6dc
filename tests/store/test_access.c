/* The operations on a repository give the same answers both ways. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(*-reserved-identifier,cert-dcl*): for setenv */
#include "support/unit.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/outputs.h"
#include "base/process.h"
#include "store/git/batch.h"
#include "store/git/command.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/tree_object.h"
#include "store/repository.h"

#define FOLDER "store_test_access.work"
#define HISTORY FOLDER "/.git/objects/" HS_GIT_HISTORY_FOLDER

static bool takes_program;
static hs_error error;

/* Gives the first line of the output. */
static const char *git(hs_repository *repository, hs_git_command command)
{
    hs_git_result result;
    command.settings = (hs_strings){(const char *[]){"user.name=T", "user.email=t@invalid"}, 2};
    assert_true(hs_git_run(&result, repository, &command, &error));
    assert_int_equal(result.status, 0);
    return hs_text_copy(repository->arena, hs_text_cut(&result.output, '\n')).data;
}
#define GIT(...) git(repository, (hs_git_command){__VA_ARGS__})

static hs_repository *make_repository(hs_arena *arena)
{
    hs_finished made;
    hs_repository *repository;
    assert_true(hs_file_remove(arena, FOLDER, &error));
    assert_true(hs_process_run(&made, arena,
                               (const char *[]){"git", "init", "-bmain", FOLDER, NULL}, &error));
    assert_true(hs_repository_find(&repository, arena, FOLDER, &error));
    assert_non_null(strstr(repository->common, FOLDER "/.git"));
    assert_int_equal(repository->way->first != &hs_libgit2_operations, takes_program);
    return repository;
}

static void a_read_keeps_to_its_limit(void **state)
{
    hs_repository *repository = make_repository(*state);
    const char *id;
    hs_git_object object;
    assert_true(hs_git_write(&id, *state, repository, HS_GIT_BLOB, HS_TEXT("a\0b\n"), &error));
    for (size_t most = 0; most <= 5; most++) {
        assert_true(hs_git_read(&object, *state, repository, id, most, &error));
        assert_true(object.type == HS_GIT_BLOB && object.size == 4);
        assert_true(most < 4 ? !object.bytes.data : hs_text_equal(object.bytes, HS_TEXT("a\0b\n")));
    }
    id = hs_format(*state, "%040d", 1);
    assert_true(hs_git_read(&object, *state, repository, id, 9, &error));
    assert_int_equal(object.type, HS_GIT_MISSING);
}

/* NULL if there is none. */
static const char *find_hidden_file(hs_repository *repository)
{
    hs_strings names;
    assert_true(hs_folder_list(&names, repository->arena, repository->objects, &error));
    for (size_t i = 0; i < names.count; i++)
        if (strstr(names.items[i], "tmp_"))
            return hs_format(repository->arena, "%s/%s", repository->objects, names.items[i]);
    return NULL;
}

/* Some are the same, and one is there already. */
static void a_batch_writes_what_git_would(void **state)
{
    enum { LARGE_BYTES = 300000 };
    hs_repository *repository = make_repository(*state);
    hs_bytes large = {memset(HS_NEW(*state, char, LARGE_BYTES), 'a', LARGE_BYTES), LARGE_BYTES};
    hs_bytes contents[] = {large,           HS_TEXT(""),
                           HS_TEXT("a\0b"), hs_text_copy(*state, large),
                           HS_TEXT("old"),  HS_TEXT("")};
    const char *ids[HS_COUNT(contents)], *id;
    assert_true(hs_git_write(&id, *state, repository, HS_GIT_BLOB, HS_TEXT("old"), &error));
    hs_git_batch batch = {hs_arena_new(), repository};
    assert_true(hs_git_batch_add_blobs(ids, &batch, contents, HS_COUNT(contents), &error));
    assert_true(hs_git_batch_finish(&batch, &error));
    for (size_t i = 0; i < HS_COUNT(contents); i++) {
        hs_git_object object;
        assert_true(hs_output_write(FOLDER "/content", contents[i], &error));
        assert_string_equal(ids[i], GIT("hash-object content"));
        assert_true(hs_git_read(&object, *state, repository, ids[i], LARGE_BYTES, &error));
        assert_true(object.type == HS_GIT_BLOB && hs_text_equal(object.bytes, contents[i]));
    }
    hs_arena_free(batch.arena);
    assert_null(find_hidden_file(repository));
    GIT("fsck --strict --no-dangling");
}

/* Such as the ages of a long list. */
static void a_binary_file_of_middling_size_is_deflated(void **state)
{
    enum { BYTES = 100000 };
    hs_git_batch batch = {*state, make_repository(*state)};
    const char *id;
    hs_file file;
    assert_true(hs_git_batch_add_blobs(&id, &batch, &(hs_bytes){HS_NEW(*state, char, BYTES), BYTES},
                                       1, &error));
    assert_true(hs_git_batch_finish(&batch, &error));
    assert_true(hs_file_read(&file, *state,
                             hs_format(*state, "%s/%.2s/%s", batch.repository->objects, id, id + 2),
                             &error));
    assert_true(file.bytes.size < BYTES / 50);
}

static void what_is_given_up_leaves_no_hidden_file(void **state)
{
    enum { LARGE_BYTES = 300000 };
    hs_repository *repository = make_repository(*state);
    hs_git_batch batch = {hs_arena_new(), repository};
    hs_bytes large = {HS_NEW(*state, char, LARGE_BYTES), LARGE_BYTES};
    const char *id;
    hs_git_expect_blob(batch.arena, repository, large);
    assert_true(hs_git_batch_add(&id, &batch, HS_GIT_BLOB, HS_TEXT("small"), &error));
    hs_arena_free(batch.arena);
    assert_null(find_hidden_file(repository));
}

/* `git gc` takes the first writer's file, and a second writer of that object is killed. */
static void a_batch_never_publishes_the_file_of_another(void **state)
{
    hs_repository *repository = make_repository(*state);
    hs_git_batch ours = {hs_arena_new(), repository}, killed = {hs_arena_new(), repository};
    const char *id;
    assert_true(hs_git_batch_add(&id, &ours, HS_GIT_BLOB, HS_TEXT("whole"), &error));
    assert_true(takes_program || hs_file_remove(*state, find_hidden_file(repository), &error));
    assert_true(hs_git_batch_add(&id, &killed, HS_GIT_BLOB, HS_TEXT("whole"), &error));
    const char *cut = find_hidden_file(repository);
    assert_true(takes_program || (hs_file_remove(*state, cut, &error) &&
                                  hs_output_create(cut, HS_TEXT(""), &error)));
    assert_true(hs_git_batch_finish(&ours, &error));
    assert_string_equal(GIT("cat-file blob", .operands = {&id, 1}), "whole");
    hs_arena_free(killed.arena);
    hs_arena_free(ours.arena);
}

static void the_history_folder_is_read_and_never_written(void **state)
{
    hs_repository *repository = make_repository(*state);
    hs_git_object object;
    assert_true(hs_folder_create(NULL, *state, HISTORY "/info", &error));
    assert_true(hs_output_write(HISTORY "/info/alternates", HS_TEXT("..\n"), &error));
    const char *aside = "GIT_OBJECT_DIRECTORY=.git/objects/" HS_GIT_HISTORY_FOLDER, *written;
    const char *id = GIT("hash-object -w --stdin", .variables = {&aside, 1}, .input = HS_TEXT("x"));
    const char *own = GIT("hash-object -w --stdin", .input = HS_TEXT("y"));
    assert_true(hs_git_read(&object, *state, repository, id, 9, &error));
    assert_int_equal(object.type, HS_GIT_MISSING);
    hs_git_notice_objects(repository);
    assert_true(hs_git_read(&object, *state, repository, id, 9, &error));
    assert_true(hs_text_is(object.bytes, "x"));
    assert_true(hs_git_read(&object, *state, repository, own, 9, &error));
    assert_true(hs_text_is(object.bytes, "y"));
    assert_true(hs_git_write(&written, *state, repository, HS_GIT_BLOB, HS_TEXT("x"), &error));
    assert_string_equal(GIT(hs_format(*state, "cat-file blob %s", id)), "x");
}

static void refs_are_listed_by_the_commit_that_they_lead_to(void **state)
{
    hs_repository *repository = make_repository(*state);
    GIT("commit --allow-empty -mfirst");
    GIT("tag -amrelease v1");
    GIT("tag -amagain v1-again v1");
    GIT("tag tree HEAD^{tree}");
    GIT("branch main-too");
    GIT("branch side/one");
    GIT("symbolic-ref refs/tags/link refs/heads/main");
    GIT("symbolic-ref refs/tags/loose-end refs/heads/gone");
    const hs_strings patterns = {
        (const char *[]){"refs/heads/main", "refs/heads/side", "refs/tags/"}, 3};
    const char *expected[] = {"refs/heads/main", "refs/tags/link", "refs/tags/v1",
                              "refs/tags/v1-again"};
    hs_git_refs refs = {0};
    assert_true(hs_git_list_refs(&refs, repository, &patterns, &error));
    assert_int_equal(refs.count, HS_COUNT(expected));
    for (size_t i = 0; i < HS_COUNT(expected); i++) {
        assert_string_equal(refs.items[i].name, expected[i]);
        assert_string_equal(refs.items[i].commit, GIT("rev-parse HEAD"));
    }
}

static void head_is_followed_through_its_moves(void **state)
{
    hs_repository *repository = make_repository(*state);
    hs_git_moves moves;
    hs_git_refs heads = {0};
    const char *branch;
    assert_true(hs_git_list_moves(&moves, repository, 9, &error) && moves.count == 0);
    assert_true(hs_git_find_branch(&branch, repository, &error));
    assert_string_equal(branch, "refs/heads/main");
    GIT("commit --allow-empty -mfirst");
    GIT("commit --allow-empty --amend -msecond");
    GIT("checkout --detach");
    GIT("config log.showSignature true");
    GIT("config i18n.logOutputEncoding UTF-16");
    assert_true(hs_git_list_moves(&moves, repository, 2, &error) && moves.count == 2);
    assert_string_equal(moves.items[1].message, "commit (amend): second");
    assert_string_equal(moves.items[1].commit, GIT("rev-parse HEAD"));
    assert_true(hs_git_find_branch(&branch, repository, &error) && !branch);
    assert_true(hs_git_list_detached_heads(&heads, repository, &error) && heads.count == 1);
    assert_string_equal(heads.items[0].commit, GIT("rev-parse HEAD"));
    assert_true(hs_file_remove(*state, FOLDER "/.git/logs", &error));
    assert_true(hs_git_list_moves(&moves, repository, 9, &error) && moves.count == 0);
}

static void a_damaged_tree_leaves_bytes(void **state)
{
    (void)state;
    const hs_bytes trees[] = {HS_TEXT("100644 a\0x"), HS_TEXT("100644 \0xx"), HS_TEXT(" a\0xx"),
                              HS_TEXT("100648 a\0xx"), HS_TEXT("100644 axx")};
    for (size_t i = 0; i < HS_COUNT(trees); i++) {
        hs_bytes rest = trees[i];
        assert_false(hs_git_entry_next(&(hs_git_entry){0}, &rest, 4));
        assert_int_equal(rest.size, trees[i].size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_read_keeps_to_its_limit),
        UNIT_TEST(a_batch_writes_what_git_would),
        UNIT_TEST(a_binary_file_of_middling_size_is_deflated),
        UNIT_TEST(what_is_given_up_leaves_no_hidden_file),
        UNIT_TEST(a_batch_never_publishes_the_file_of_another),
        UNIT_TEST(the_history_folder_is_read_and_never_written),
        UNIT_TEST(refs_are_listed_by_the_commit_that_they_lead_to),
        UNIT_TEST(head_is_followed_through_its_moves),
        UNIT_TEST(a_damaged_tree_leaves_bytes),
    };
    /* Keeps the user's settings, and the repository of a hook that runs the tests, out of it. */
    const char *const unwanted[] = {"HOME",
                                    "XDG_CONFIG_HOME",
                                    "GIT_DIR",
                                    "GIT_INDEX_FILE",
                                    "GIT_CONFIG_GLOBAL",
                                    "GIT_CONFIG_SYSTEM",
                                    "GIT_CONFIG_COUNT",
                                    "GIT_CONFIG_PARAMETERS"};
    for (size_t i = 0; i < HS_COUNT(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    takes_program = true;
    setenv("GIT_CONFIG_COUNT", "0", 1);
    failures += cmocka_run_group_tests(tests, NULL, NULL);
    hs_arena *arena = hs_arena_new();
    hs_file_remove(arena, FOLDER, &error);
    hs_arena_free(arena);
    return failures;
}
