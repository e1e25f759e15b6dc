#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/process.h"
#include "base/progress.h"
#include "support/unit.h"

/* What a slow job writes to `writer` as its standard error, up to a final "$". */
static void expect_shown(int reader, int writer, const char *expected)
{
    int own = dup(STDERR_FILENO);
    hs_progress progress = {"reading"};
    dup2(writer, STDERR_FILENO);
    hs_progress_show(&progress, 1, 3);
    hs_process_sleep(510);
    hs_progress_show(&progress, 2, 3);
    hs_progress_end(&progress);
    dup2(own, STDERR_FILENO);

    char shown[64] = {0};
    assert_int_equal(write(writer, "$", 1), 1);
    for (size_t size = 0; size + 1 < sizeof shown && !strchr(shown, '$'); size++)
        assert_int_equal(read(reader, shown + size, 1), 1);
    assert_string_equal(shown, expected);
}

static void a_terminal_sees_a_line_that_is_erased(void **state)
{
    (void)state;
    int reader = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(grantpt(reader) | unlockpt(reader), 0);
    expect_shown(reader, open(ptsname(reader), O_WRONLY | O_NOCTTY),
                 "\033[Kreading 2 of 3\r\033[K$");
}

static void a_log_sees_nothing(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    expect_shown(ends[0], ends[1], "$");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_terminal_sees_a_line_that_is_erased),
                                       cmocka_unit_test(a_log_sees_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
