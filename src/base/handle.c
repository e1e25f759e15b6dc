#include "base/handle.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/outputs.h"
#include "base/path.h"

static bool fail_to(hs_error *error, const char *verb, const hs_handle *handle)
{
    return hs_fail(error, HS_IO, "cannot %s %s: %s", verb, handle->path,
                   errno == EWOULDBLOCK ? "another process is using it" : strerror(errno));
}

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

/* Closing would not do: the caller still has an inherited descriptor open. */
static void unlock(void *descriptor)
{
    flock(*(int *)descriptor, LOCK_UN);
}

static bool lock(int *descriptor, hs_arena *arena, hs_locking locking)
{
    int operation = (locking >= HS_AWAIT_SOLE ? LOCK_EX : LOCK_SH) |
                    (locking == HS_TRY_SHARED || locking == HS_TRY_SOLE ? LOCK_NB : 0);
    while (flock(*descriptor, operation) != 0)
        if (errno != EINTR)
            return false;
    hs_arena_defer(arena, unlock, descriptor);
    return true;
}

static bool is_replaced(const hs_handle *handle, const struct stat *opened)
{
    struct stat now;
    return !handle->is_descriptor && (stat(handle->path, &now) != 0 ||
                                      now.st_ino != opened->st_ino || now.st_dev != opened->st_dev);
}

bool hs_handle_read(hs_file *out, hs_arena *arena, const hs_handle *handle, hs_locking locking,
                    hs_error *error)
{
    for (;;) {
        int *descriptor = HS_NEW(arena, int, 1);
        *descriptor = handle->descriptor;
        if (!handle->is_descriptor) {
            bool writes =
                locking >= HS_AWAIT_SOLE && hs_file_kind_of(handle->path) == HS_FILE_REGULAR;
            *descriptor = open(handle->path, (writes ? O_RDWR : O_RDONLY) | O_CLOEXEC);
            if (*descriptor < 0)
                return fail_to(error, "open", handle);
            hs_arena_defer(arena, close_descriptor, descriptor);
        }
        struct stat info;
        if (fstat(*descriptor, &info) != 0)
            return fail_to(error, "read", handle);
        bool locks = locking != HS_UNLOCKED && S_ISREG(info.st_mode);
        if (locks && !lock(descriptor, arena, locking))
            return fail_to(error, "lock", handle);
        if (!locks || !is_replaced(handle, &info))
            return hs_file_read_descriptor(out, arena, *descriptor, handle->path, error);
        unlock(descriptor);
    }
}

bool hs_handle_check_output(hs_arena *arena, const hs_handle *handle, hs_error *error)
{
    if (handle->is_descriptor)
        return true;
    hs_file_kind kind = hs_file_kind_of(handle->path);
    if (kind == HS_FILE_FOLDER)
        return hs_fail(error, HS_IO, "cannot write %s: it is a folder", handle->path);
    const char *nearest =
        kind == HS_FILE_MISSING ? hs_path_folder(arena, handle->path) : handle->path;
    return access(nearest, W_OK) == 0 || fail_to(error, "write", handle);
}

static bool write_from(const hs_handle *handle, size_t offset, hs_bytes content, hs_error *error)
{
    if (lseek(handle->descriptor, (off_t)offset, SEEK_SET) < 0)
        return fail_to(error, "write", handle);
    return hs_output_write_descriptor(handle->descriptor, handle->path, content, error);
}

static bool resize(const hs_handle *handle, size_t size, hs_error *error)
{
    return ftruncate(handle->descriptor, (off_t)size) == 0 || fail_to(error, "write", handle);
}

bool hs_handle_write(const hs_handle *handle, hs_bytes content, hs_error *error)
{
    struct stat info;
    if (!handle->is_descriptor)
        return hs_output_write(handle->path, content, error);
    if (fstat(handle->descriptor, &info) != 0 || !S_ISREG(info.st_mode))
        return hs_output_write_descriptor(handle->descriptor, handle->path, content, error);

    bool only_appends = fcntl(handle->descriptor, F_GETFL) & O_APPEND;
    size_t old_size = only_appends ? 0 : (size_t)info.st_size;
    if (!resize(handle, old_size, error))
        return false;
    if (!write_from(handle, old_size, hs_text_from(content, old_size), error)) {
        resize(handle, old_size, error);
        return false;
    }
    return write_from(handle, 0, hs_text_slice(content, 0, old_size), error) &&
           resize(handle, content.size, error) &&
           (fsync(handle->descriptor) == 0 || fail_to(error, "write", handle));
}

const char *hs_handle_target(hs_arena *arena, const hs_handle *handle)
{
    if (!handle->is_descriptor)
        return handle->path;
    char target[PATH_MAX];
    ssize_t size =
        readlink(hs_format(arena, "/proc/self/fd/%d", handle->descriptor), target, sizeof target);
    return size < 0 ? NULL : hs_text_copy(arena, (hs_text){target, (size_t)size}).data;
}
