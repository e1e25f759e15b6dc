#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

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

bool hs_lock_for_writing(hs_lock *out, const char *path, hs_error *error)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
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
