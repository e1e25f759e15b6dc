#include "base/lock.h"

#include <errno.h>

#include "base/path.h"

static bool take(hs_lock *out, hs_os_file file, bool is_sole, const char *path, hs_error *error)
{
    *out = (hs_lock){.is_held = file != HS_OS_NO_FILE, .file = file};
    if (out->is_held && hs_os_lock(file, is_sole, true))
        return true;
    hs_error_set(error, HS_IO, "cannot lock %s: %s", path, hs_os_cause(errno));
    hs_lock_release(out);
    return false;
}

bool hs_lock_for_writing(hs_lock *out, const char *path, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_os_file file = hs_os_open_lock_file(path, hs_path_folder(scratch, path));
    bool done = take(out, file, true, path, error);
    hs_arena_free(scratch);
    return done;
}

bool hs_lock_for_reading(hs_lock *out, const char *path, hs_error *error)
{
    hs_os_file file = hs_os_open(path, HS_OS_READ);
    *out = (hs_lock){0};
    return (file == HS_OS_NO_FILE && errno == ENOENT) || take(out, file, false, path, error);
}

void hs_lock_release(hs_lock *lock)
{
    if (lock->is_held)
        hs_os_close(lock->file);
    lock->is_held = false;
}
