/* What macOS does in its own way. The rest is in posix/. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/os/posix/posix.h"

const struct hs_os_naming hs_os_naming = {'/', .program_suffix = ""};

/* Each volume chooses. One that does not say is taken to ignore case, as most do. */
bool hs_os_ignores_case(const char *path)
{
    char nearest[PATH_MAX];
    (void)snprintf(nearest, sizeof nearest, "%s", path);
    for (char *slash; access(nearest, F_OK) != 0 && (slash = strrchr(nearest, '/')) != NULL;)
        *slash = '\0';
    return pathconf(nearest, _PC_CASE_SENSITIVE) != 1;
}

bool hs_os_start(void)
{
    hs_posix_start();
    return true;
}

/* fsync leaves the data in the drive's cache. It is all that some file systems have. */
bool hs_os_sync(hs_os_file file)
{
    return fcntl((int)file, F_FULLFSYNC) == 0 ||
           (errno != EIO && errno != ENOSPC && fsync((int)file) == 0);
}

char *hs_os_path_of(hs_os_file file)
{
    char path[PATH_MAX];
    return fcntl((int)file, F_GETPATH, path) == 0 ? strdup(path) : NULL;
}

void hs_os_prefer_huge_pages(void *data, size_t size)
{
    (void)data;
    (void)size;
}

void hs_os_discard(void *data, size_t size)
{
    (void)data;
    (void)size;
}
