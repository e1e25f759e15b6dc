#include "base/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define ERASE_LINE "\033[K"

enum { FIRST_DELAY = 500, INTERVAL = 100 };

void hs_progress_show(hs_progress *progress, size_t done, size_t total)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    uint64_t now = (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
    if (progress->due == 0)
        progress->due = isatty(STDERR_FILENO) ? now + FIRST_DELAY : UINT64_MAX;
    if (now < progress->due)
        return;
    /* The cursor goes back, so that a message writes over the line. */
    (void)fprintf(stderr, ERASE_LINE "%s %zu of %zu\r", progress->activity, done, total);
    progress->due = now + INTERVAL;
    progress->is_shown = true;
}

void hs_progress_end(hs_progress *progress)
{
    if (progress->is_shown)
        (void)fputs(ERASE_LINE, stderr);
    progress->is_shown = false;
}
