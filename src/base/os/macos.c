/* What macOS does in its own way. The rest is in posix/. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/os/posix/posix.h"

const struct hs_os_naming hs_os_naming = {'/', .ignores_case = true, .program_suffix = ""};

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
