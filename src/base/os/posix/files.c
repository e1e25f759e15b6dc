#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/os/posix/posix.h"

/* macOS refuses to move more than INT_MAX bytes in a call. */
static size_t at_once(size_t size)
{
    const size_t most = (size_t)1 << 30;
    return size < most ? size : most;
}

hs_os_file hs_os_open(const char *path, hs_os_access access)
{
    static const int flags[] = {[HS_OS_READ] = O_RDONLY,
                                [HS_OS_WRITE] = O_WRONLY,
                                [HS_OS_READ_AND_WRITE] = O_RDWR,
                                [HS_OS_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
                                [HS_OS_CREATE_READ_ONLY] = O_WRONLY | O_CREAT | O_EXCL,
                                [HS_OS_INSPECT] = O_RDWR | O_NOFOLLOW | O_NONBLOCK};
    mode_t permissions = access == HS_OS_CREATE_READ_ONLY ? 0444 : 0666;
    int descriptor = open(path, flags[access] | O_CLOEXEC, permissions);
    /* Only NFS needs a file open for writing to lock it. */
    if (descriptor < 0 && access == HS_OS_INSPECT)
        descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    return descriptor;
}

/* The permissions that let the other writers of a shared folder use a file in it. */
static mode_t find_shared_permissions(const char *folder)
{
    struct stat info;
    if (stat(folder, &info) != 0 || info.st_mode & S_ISVTX)
        return 0;
    return (info.st_mode & S_IWGRP ? S_IRGRP | S_IWGRP : 0) |
           (info.st_mode & S_IWOTH ? S_IROTH | S_IWOTH : 0);
}

hs_os_file hs_os_open_lock_file(const char *path, const char *folder)
{
    /* With a chmod afterwards, a kill could leave a file that locks the others out. */
    mode_t shared = find_shared_permissions(folder), mask = umask(0777);
    umask(mask & (mode_t)~shared);
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    umask(mask);
    /* In a shared store the file may be another user's. */
    if (descriptor < 0 && errno == EACCES && access(path, R_OK) == 0)
        descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor;
}

hs_os_file hs_os_inherited(int descriptor)
{
    return descriptor;
}

void hs_os_close(hs_os_file file)
{
    close((int)file);
}

ptrdiff_t hs_os_read(hs_os_file file, void *out, size_t size)
{
    ssize_t got;
    while ((got = read((int)file, out, at_once(size))) < 0 && errno == EINTR)
        continue;
    return got;
}

ptrdiff_t hs_os_read_at(hs_os_file file, void *out, size_t size, uint64_t offset)
{
    ssize_t got;
    while ((got = pread((int)file, out, at_once(size), (off_t)offset)) < 0 && errno == EINTR)
        continue;
    return got;
}

ptrdiff_t hs_os_write(hs_os_file file, const void *data, size_t size)
{
    ssize_t written;
    while ((written = write((int)file, data, at_once(size))) < 0 && errno == EINTR)
        continue;
    return written;
}

bool hs_os_seek(hs_os_file file, uint64_t offset)
{
    return lseek((int)file, (off_t)offset, SEEK_SET) >= 0;
}

bool hs_os_resize(hs_os_file file, uint64_t size)
{
    return ftruncate((int)file, (off_t)size) == 0;
}

static bool take_facts(hs_os_facts *out, const struct stat *info)
{
    *out = (hs_os_facts){.kind = S_ISDIR(info->st_mode)   ? HS_FILE_FOLDER
                                 : S_ISREG(info->st_mode) ? HS_FILE_REGULAR
                                                          : HS_FILE_STREAM,
                         .is_link = S_ISLNK(info->st_mode),
                         .size = (uint64_t)info->st_size,
                         .volume = (uint64_t)info->st_dev,
                         .number = info->st_ino,
                         .permissions = info->st_mode & 0777};
    return true;
}

bool hs_os_describe(hs_os_facts *out, hs_os_file file)
{
    struct stat info;
    return fstat((int)file, &info) == 0 && take_facts(out, &info);
}

bool hs_os_find(hs_os_facts *out, const char *path, bool follows_link)
{
    struct stat info;
    return (follows_link ? stat : lstat)(path, &info) == 0 && take_facts(out, &info);
}

bool hs_os_only_appends(hs_os_file file)
{
    return fcntl((int)file, F_GETFL) & O_APPEND;
}

bool hs_os_is_terminal(hs_os_file file)
{
    return isatty((int)file);
}

bool hs_os_set_permissions(hs_os_file file, unsigned permissions)
{
    return fchmod((int)file, (mode_t)permissions) == 0;
}

bool hs_os_lock(hs_os_file file, bool is_sole, bool waits)
{
    while (flock((int)file, (is_sole ? LOCK_EX : LOCK_SH) | (waits ? 0 : LOCK_NB)) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

void hs_os_unlock(hs_os_file file)
{
    flock((int)file, LOCK_UN);
}

const void *hs_os_map(hs_os_file file, size_t size)
{
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, (int)file, 0);
    return data == MAP_FAILED ? NULL : data;
}

void hs_os_unmap(const void *data, size_t size)
{
    munmap((void *)data, size);
}

void hs_posix_advise(const void *data, size_t size, int advice)
{
    size_t into_page = (uintptr_t)data % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)data - into_page, size + into_page, advice);
}

void hs_os_evict(const void *data, size_t size)
{
    hs_posix_advise(data, size, MADV_DONTNEED);
}
