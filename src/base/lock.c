#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

static bool take(hs_lock *out, int descriptor, int operation, const char *path, hs_error *error)
{
    *out = (hs_lock){.is_held = descriptor >= 0, .descriptor = descriptor};
    while (out->is_held) {
        if (flock(descriptor, operation) == 0)
            return true;
        if (errno != EINTR)
            break;
    }
    hs_error_set(error, HS_IO, "cannot lock %s: %s", path, strerror(errno));
    hs_lock_release(out);
    return false;
}

/* The permissions that let the other writers of a shared folder use a file in it. */
static mode_t find_shared_permissions(const char *path)
{
    hs_arena *scratch = hs_arena_new();
    struct stat folder;
    bool is_known = stat(hs_path_folder(scratch, path), &folder) == 0;
    hs_arena_free(scratch);
    if (!is_known || folder.st_mode & S_ISVTX)
        return 0;
    return (folder.st_mode & S_IWGRP ? S_IRGRP | S_IWGRP : 0) |
           (folder.st_mode & S_IWOTH ? S_IROTH | S_IWOTH : 0);
}

bool hs_lock_for_writing(hs_lock *out, const char *path, hs_error *error)
{
    /* With a chmod afterwards, a kill could leave a file that locks the others out. */
    mode_t shared = find_shared_permissions(path), mask = umask(0777);
    umask(mask & ~shared);
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    umask(mask);
    /* In a shared store the file may be another user's. Only NFS needs it open for writing. */
    if (descriptor < 0 && errno == EACCES && access(path, R_OK) == 0)
        descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return take(out, descriptor, LOCK_EX, path, error);
}

bool hs_lock_for_reading(hs_lock *out, const char *path, hs_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    *out = (hs_lock){0};
    return (descriptor < 0 && errno == ENOENT) || take(out, descriptor, LOCK_SH, path, error);
}

void hs_lock_release(hs_lock *lock)
{
    if (lock->is_held)
        close(lock->descriptor);
    lock->is_held = false;
}
