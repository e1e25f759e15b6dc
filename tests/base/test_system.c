/* Paths, files, outputs and processes. Each test runs in an empty folder of its own. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "support/unit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/outputs.h"
#include "base/path.h"
#include "base/process.h"

static const char *scratch;
static hs_error error;

static int enter_folder(void **state)
{
    unit_start(state);
    const char *parent = hs_process_variable("TMPDIR");
    scratch = mkdtemp((char *)hs_format(*state, "%s/hotset-XXXXXX", parent ? parent : "/tmp"));
    return !scratch || chdir(scratch) != 0;
}

static int leave_folder(void **state)
{
    bool is_gone = chdir("/") == 0 && hs_file_remove(*state, scratch, &error);
    unit_end(state);
    return !is_gone;
}

#define FOLDER_TEST(function) cmocka_unit_test_setup_teardown(function, enter_folder, leave_folder)

static void put(const char *path, const char *content)
{
    assert_true(hs_output_write(path, hs_text_of(content), &error));
}

static void assert_holds(hs_arena *arena, const char *path, const char *content)
{
    hs_file file;
    assert_true(hs_file_read(&file, arena, path, &error));
    assert_text(arena, file.bytes, content);
}

/* Each name has a space after it. */
static void assert_lists(hs_arena *arena, const char *folder, const char *expected)
{
    hs_strings names;
    hs_buffer all = {arena};
    assert_true(hs_folder_list(&names, arena, folder, &error));
    for (size_t i = 0; i < names.count; i++)
        hs_buffer_format(&all, "%s ", names.items[i]);
    assert_text(arena, hs_buffer_view(&all), expected);
}

static struct stat status_of(const char *path)
{
    struct stat info;
    assert_int_equal(lstat(path, &info), 0);
    return info;
}

static void paths_as_text(void **state)
{
    const char *joins[][3] = {{"a", "b", "a/b"},
                              {"a/", "b", "a/b"},
                              {".", "b", "b"},
                              {"a", "/b", "/b"},
                              {"/", "b", "/b"}};
    for (size_t i = 0; i < HS_COUNT(joins); i++)
        assert_string_equal(hs_path_join(*state, joins[i][0], joins[i][1]), joins[i][2]);
    const char *folders[][2] = {{"a", "."},     {"a/", "."}, {"a/b/c", "a/b"},
                                {"a/b//", "a"}, {"/a", "/"}, {"/", "/"}};
    for (size_t i = 0; i < HS_COUNT(folders); i++)
        assert_string_equal(hs_path_folder(*state, folders[i][0]), folders[i][1]);
    assert_string_equal(hs_path_name("a/b.c"), "b.c");
    assert_string_equal(hs_path_name("b"), "b");
}

static void two_ways_to_a_file_resolve_alike(void **state)
{
    put("real/old", "");
    assert_int_equal(symlink("real", "link"), 0);
    assert_int_equal(symlink("new/file", "real/dangling"), 0);
    const char *expected = hs_format(*state, "%s/real/new/file", hs_path_resolve(*state, "."));
    const char *ways[] = {"real/new/file",         "./link/new/./file",    "link//new//file/",
                          "link/../real/new/file", "real/new/../new/file", "link/dangling"};
    for (size_t i = 0; i < HS_COUNT(ways); i++)
        assert_string_equal(hs_path_resolve(*state, ways[i]), expected);
}

static void files_of_any_size_are_read(void **state)
{
    const size_t sizes[] = {0, 1, HS_MIB / 4 - 1, HS_MIB / 4, 8 * HS_MIB + 1};
    char *bytes = HS_NEW(*state, char, 9 * HS_MIB);
    for (size_t i = 0; i < 9 * HS_MIB; i += 1000)
        bytes[i] = (char)(i % 127);
    for (size_t i = 0; i < HS_COUNT(sizes); i++) {
        hs_bytes content = {bytes, sizes[i]};
        hs_file file;
        assert_true(hs_output_write("file", content, &error));
        assert_true(hs_file_read(&file, *state, "file", &error));
        hs_digest streamed = hs_digest_of_file(&file), whole = hs_digest_of(content);
        assert_string_equal(streamed.hex, whole.hex);
        hs_file_evict(&file, 1, SIZE_MAX);
        assert_true(hs_text_equal(file.bytes, content));
    }
}

static void what_cannot_be_read_is_bad_input(void **state)
{
    hs_file file;
    assert_false(hs_file_read(&file, *state, "absent", &error));
    assert_string_equal(error.message, "cannot read absent: No such file or directory");
    assert_false(hs_file_read(&file, *state, ".", &error));
    assert_int_equal(error.status, HS_BAD_INPUT);
}

static void folders_are_made_and_removed(void **state)
{
    hs_strings created = {0};
    put("kept/b", "");
    put("kept/B", "");
    put("kept/.a", "");
    assert_true(hs_folder_create(&created, *state, "a/b/", &error));
    assert_true(hs_folder_create(&created, *state, "a/b", &error));
    assert_int_equal(created.count, 2);
    assert_false(hs_folder_create(NULL, *state, "kept/b/c", &error));
    assert_int_equal(error.status, HS_IO);

    assert_int_equal(symlink("../../kept", "a/b/link"), 0);
    assert_int_equal(hs_file_kind_of("a/b/link"), HS_FILE_FOLDER);
    assert_true(hs_file_remove(*state, "a", &error));
    assert_true(hs_file_remove(*state, "a", &error));
    assert_int_equal(hs_file_kind_of("a"), HS_FILE_MISSING);
    assert_lists(*state, "kept", ".a B b ");
}

static void nothing_changes_before_publishing(void **state)
{
    put("old", "1");
    put("gone", "1");
    hs_outputs *outputs = hs_outputs_new(*state);
    assert_true(hs_outputs_stage(outputs, "old", HS_TEXT("2"), &error));
    assert_true(hs_outputs_stage(outputs, "a/b/new", HS_TEXT(""), &error));
    hs_outputs_stage_removal(outputs, "gone");
    hs_outputs_stage_removal(outputs, "absent");
    assert_holds(*state, "old", "1");
    assert_holds(*state, "gone", "1");
    assert_int_equal(hs_file_kind_of("a/b/new"), HS_FILE_MISSING);

    assert_true(hs_outputs_publish(outputs, &error));
    assert_true(hs_outputs_changes(outputs, "old") && hs_outputs_changes(outputs, "gone"));
    assert_false(hs_outputs_changes(outputs, "absent"));
    hs_outputs_discard(outputs);
    assert_holds(*state, "old", "2");
    assert_lists(*state, ".", "a old ");
    assert_lists(*state, "a/b", "new ");
}

static void what_is_not_published_leaves_no_trace(void **state)
{
    put("old", "1");
    hs_arena *job = hs_arena_new();
    hs_outputs *outputs = hs_outputs_new(job);
    assert_true(hs_outputs_stage(outputs, "old", HS_TEXT("2"), &error));
    assert_true(hs_outputs_stage(outputs, "a/b/new", HS_TEXT("2"), &error));
    assert_false(hs_outputs_stage(outputs, "a", HS_TEXT("2"), &error));
    assert_string_equal(error.message, "cannot write a: it is a folder");
    hs_arena_free(job);
    assert_holds(*state, "old", "1");
    assert_lists(*state, ".", "old ");
}

static void a_failed_write_keeps_the_old_file(void **state)
{
    put("old", "1");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    bool is_written = hs_output_write("old", HS_TEXT("too much"), &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(is_written);
    assert_int_equal(error.status, HS_IO);
    assert_holds(*state, "old", "1");
    assert_lists(*state, ".", "old ");
}

static void equal_bytes_leave_a_file_untouched(void **state)
{
    put("file", "same");
    assert_int_equal(utimensat(AT_FDCWD, "file", (struct timespec[]){{5}, {5}}, 0), 0);
    hs_outputs *outputs = hs_outputs_new(*state);
    assert_true(hs_outputs_stage(outputs, "file", HS_TEXT("same"), &error));
    assert_true(hs_outputs_publish(outputs, &error));
    assert_false(hs_outputs_changes(outputs, "file"));
    assert_int_equal(status_of("file").st_mtime, 5);
    put("file", "sane");
    assert_holds(*state, "file", "sane");
}

static void links_and_permissions_are_kept(void **state)
{
    put("real/old", "1");
    assert_int_equal(chmod("real/old", 0751), 0);
    assert_int_equal(symlink("real/old", "link"), 0);
    put("link", "2");
    assert_holds(*state, "real/old", "2");
    assert_int_equal(status_of("real/old").st_mode & 0777, 0751);

    assert_int_equal(symlink("real/new", "dangling"), 0);
    put("dangling", "3");
    assert_holds(*state, "real/new", "3");
    assert_true(S_ISLNK(status_of("link").st_mode) && S_ISLNK(status_of("dangling").st_mode));
}

static void a_pipe_is_written_not_replaced(void **state)
{
    hs_file file;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    put("pipe", "through");
    assert_true(hs_file_read_open(&file, *state, reader, "pipe", &error));
    assert_text(*state, file.bytes, "through");
    assert_int_equal(hs_file_kind_of("pipe"), HS_FILE_STREAM);

    int writer = open("pipe", O_WRONLY);
    close(reader);
    assert_false(hs_output_write_open(writer, "pipe", HS_TEXT("x"), &error));
    assert_string_equal(error.message, "cannot write pipe: Broken pipe");
    close(writer);
}

static hs_finished run(hs_arena *arena, const char *const *arguments)
{
    hs_finished done;
    assert_true(hs_process_run(&done, arena, arguments, &error));
    return done;
}

static void programs_run_without_a_shell_or_input(void **state)
{
    assert_text(*state, run(*state, (const char *[]){"echo", "$HOME; *", NULL}).output,
                "$HOME; *\n");
    hs_finished done =
        run(*state, (const char *[]){"sh", "-c", "cat; echo a; echo b >&2; exit 7", NULL});
    assert_int_equal(done.status, 7);
    assert_text(*state, done.output, "a\nb\n");
    assert_int_equal(run(*state, (const char *[]){"seq", "100000", NULL}).output.size, 588895);
    assert_int_equal(run(*state, (const char *[]){"sh", "-c", "kill -9 $$", NULL}).status, 128 + 9);
    assert_false(hs_process_run(&done, *state, (const char *[]){"./absent", NULL}, &error));
    assert_string_equal(error.message, "cannot run ./absent: No such file or directory");
}

static void programs_get_the_signals_that_we_ignore(void **state)
{
    assert_int_equal(run(*state, (const char *[]){"sh", "-c", "kill -PIPE $$", NULL}).status,
                     128 + 13);
}

static void a_sweep_loses_no_staged_file(void **state)
{
    hs_outputs *outputs = hs_outputs_new(*state);
    char *content = memset(HS_NEW(*state, char, HS_LARGE_OUTPUT_BYTES), 'a', HS_LARGE_OUTPUT_BYTES);
    assert_true(
        hs_outputs_stage(outputs, "large", (hs_bytes){content, HS_LARGE_OUTPUT_BYTES}, &error));
    assert_true(hs_outputs_stage(outputs, "small", HS_TEXT("1"), &error));
    assert_true(hs_output_write("other", HS_TEXT("2"), &error));
    content[0] = 'b'; /* it is not needed again */
    assert_true(hs_outputs_publish(outputs, &error));
    assert_holds(*state, "small", "1");
    hs_file file;
    assert_true(hs_file_read(&file, *state, "large", &error));
    assert_true(file.bytes.size == HS_LARGE_OUTPUT_BYTES && file.bytes.data[0] == 'a');
    assert_lists(*state, ".", "large other small ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(paths_as_text),
        FOLDER_TEST(two_ways_to_a_file_resolve_alike),
        FOLDER_TEST(files_of_any_size_are_read),
        FOLDER_TEST(what_cannot_be_read_is_bad_input),
        FOLDER_TEST(folders_are_made_and_removed),
        FOLDER_TEST(nothing_changes_before_publishing),
        FOLDER_TEST(what_is_not_published_leaves_no_trace),
        FOLDER_TEST(a_failed_write_keeps_the_old_file),
        FOLDER_TEST(equal_bytes_leave_a_file_untouched),
        FOLDER_TEST(links_and_permissions_are_kept),
        FOLDER_TEST(a_pipe_is_written_not_replaced),
        FOLDER_TEST(programs_run_without_a_shell_or_input),
        UNIT_TEST(programs_get_the_signals_that_we_ignore),
        FOLDER_TEST(a_sweep_loses_no_staged_file),
    };
    hs_process_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
