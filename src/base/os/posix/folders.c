#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/os.h"

size_t hs_os_root_size(const char *path)
{
    return path[0] == '/';
}

bool hs_os_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool hs_os_list(const char *folder, void (*take)(void *context, const char *name), void *context)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(listing)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            take(context, entry->d_name);
    int failure = errno;
    closedir(listing);
    errno = failure;
    return !failure;
}

bool hs_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

/* A folder may be closed to reading, and not every file system can sync one. */
bool hs_os_sync_folder(const char *path)
{
    hs_os_file folder = hs_os_open(path, HS_OS_READ);
    if (folder == HS_OS_NO_FILE)
        return errno == EACCES;
    int failure = hs_os_sync(folder) ? 0 : errno;
    hs_os_close(folder);
    errno = failure;
    return !failure || failure == EINVAL || failure == EBADF;
}

void hs_os_share(const char *path, const char *folder)
{
    struct stat outer, inner;
    if (stat(folder, &outer) == 0 && stat(path, &inner) == 0)
        chmod(path, outer.st_mode & (S_ISDIR(inner.st_mode) ? 07777 : 0666));
}

bool hs_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool hs_os_remove(const char *path)
{
    return remove(path) == 0;
}

bool hs_os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

char *hs_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *hs_os_link_target(const char *path)
{
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target);
    return size < 0 ? NULL : strndup(target, (size_t)size);
}
