#include "base/progress.h"

#include <stdio.h>

#include "base/os/os.h"

#define ERASE_LINE "\033[K"

enum { FIRST_DELAY = 500, INTERVAL = 100 };

void hs_progress_show(hs_progress *progress, size_t done, size_t total)
{
    uint64_t now = hs_os_milliseconds();
    if (progress->due == 0)
        progress->due = hs_os_is_terminal(hs_os_inherited(HS_OS_STANDARD_ERROR)) ? now + FIRST_DELAY
                                                                                 : UINT64_MAX;
    if (now < progress->due)
        return;
    /* The cursor goes back, so that a message writes over the line. */
    char line[128];
    (void)snprintf(line, sizeof line, ERASE_LINE "%s %zu of %zu\r", progress->activity, done,
                   total);
    hs_error_write(line, strlen(line));
    progress->due = now + INTERVAL;
    progress->is_shown = true;
}

void hs_progress_end(hs_progress *progress)
{
    if (progress->is_shown)
        hs_error_write(ERASE_LINE, strlen(ERASE_LINE));
    progress->is_shown = false;
}
