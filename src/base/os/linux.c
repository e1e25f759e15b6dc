/* What Linux does in its own way. The rest is in posix/. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/os/posix/posix.h"

const struct hs_os_naming hs_os_naming = {'/', .program_suffix = ""};

bool hs_os_ignores_case(const char *path)
{
    (void)path;
    return false;
}

bool hs_os_start(void)
{
    hs_posix_start();
    /* The default, spelled out: with TZ unset, glibc checks it for each entry that libzip reads. */
    return setenv("TZ", ":/etc/localtime", 0) == 0;
}

bool hs_os_sync(hs_os_file file)
{
    return fsync((int)file) == 0;
}

char *hs_os_path_of(hs_os_file file)
{
    char link[sizeof "/proc/self/fd/-2147483648"];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", (int)file);
    return hs_os_link_target(link);
}

void hs_os_prefer_huge_pages(void *data, size_t size)
{
    hs_posix_advise(data, size, MADV_HUGEPAGE);
}

/* Only the pages that lie wholly within it. */
void hs_os_discard(void *data, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), before = -(uintptr_t)data % page;
    if (size >= before + page)
        madvise((char *)data + before, (size - before) / page * page, MADV_DONTNEED);
}
