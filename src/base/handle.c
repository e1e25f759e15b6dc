#include "base/handle.h"

#include <errno.h>
#include <stdlib.h>

#include "base/outputs.h"
#include "base/path.h"

enum { MOST_REPLACEMENTS = 10000 };

static bool fail_to(hs_error *error, const char *verb, const hs_handle *handle)
{
    return hs_fail(error, HS_IO, "cannot %s %s: %s", verb, handle->path,
                   errno == EWOULDBLOCK ? "another process is using it" : hs_os_cause(errno));
}

static void close_file(void *file)
{
    hs_os_close(*(hs_os_file *)file);
}

/* Closing would not do: the caller still has an inherited descriptor open. */
static void unlock(void *file)
{
    hs_os_unlock(*(hs_os_file *)file);
}

static bool open_handle(hs_os_file *out, hs_arena *arena, const hs_handle *handle, bool is_sole)
{
    if (handle->is_descriptor) {
        *out = hs_os_inherited(handle->descriptor);
        return true;
    }
    bool writes = is_sole && hs_file_kind_of(handle->path) == HS_FILE_REGULAR;
    *out = hs_os_open(handle->path, writes ? HS_OS_READ_AND_WRITE : HS_OS_READ);
    if (*out == HS_OS_NO_FILE)
        return false;
    hs_arena_defer(arena, close_file, out);
    return true;
}

bool hs_handle_read(hs_file *out, hs_arena *arena, const hs_handle *handle, hs_locking locking,
                    hs_error *error)
{
    bool is_sole = locking >= HS_AWAIT_SOLE;
    bool waits = locking == HS_AWAIT_SHARED || locking == HS_AWAIT_SOLE;
    hs_os_facts last = {0};
    for (int round = 0; round < MOST_REPLACEMENTS; round++) {
        hs_os_file *file = HS_NEW(arena, hs_os_file, 1);
        hs_os_facts facts;
        if (!open_handle(file, arena, handle, is_sole))
            return fail_to(error, "open", handle);
        if (!hs_os_describe(&facts, *file))
            return fail_to(error, "read", handle);
        bool locks = locking != HS_UNLOCKED && facts.kind == HS_FILE_REGULAR;
        if (locks && !hs_os_lock(*file, is_sole, waits))
            return fail_to(error, "lock", handle);
        if (locks)
            hs_arena_defer(arena, unlock, file);
        /* On macOS, /dev/stdin opens the same file each time, but is described as another. */
        bool is_same = round && facts.number == last.number && facts.volume == last.volume;
        if (!locks || handle->is_descriptor || is_same || hs_file_is_at(*file, handle->path, true))
            return hs_file_read_open(out, arena, *file, handle->path, error);
        unlock(file);
        last = facts;
    }
    return hs_fail(error, HS_IO, "cannot lock %s: it keeps being replaced", handle->path);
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
    return hs_os_may_write(nearest) || fail_to(error, "write", handle);
}

bool hs_handle_append(const hs_handle *handle, hs_bytes content, hs_error *error)
{
    return hs_output_write_open(hs_os_inherited(handle->descriptor), handle->path, content, error);
}

static bool write_from(const hs_handle *handle, size_t offset, hs_bytes content, hs_error *error)
{
    if (!hs_os_seek(hs_os_inherited(handle->descriptor), offset))
        return fail_to(error, "write", handle);
    return hs_handle_append(handle, content, error);
}

static bool resize(const hs_handle *handle, size_t size, hs_error *error)
{
    return hs_os_resize(hs_os_inherited(handle->descriptor), size) ||
           fail_to(error, "write", handle);
}

bool hs_handle_write(const hs_handle *handle, hs_bytes content, hs_error *error)
{
    if (!handle->is_descriptor)
        return hs_output_write(handle->path, content, error);
    hs_os_file file = hs_os_inherited(handle->descriptor);
    hs_os_facts facts;
    if (!hs_os_describe(&facts, file) || facts.kind != HS_FILE_REGULAR)
        return hs_handle_append(handle, content, error);

    size_t old_size = hs_os_only_appends(file) ? 0 : (size_t)facts.size;
    if (!resize(handle, old_size, error))
        return false;
    if (!write_from(handle, old_size, hs_text_from(content, old_size), error)) {
        resize(handle, old_size, error);
        return false;
    }
    return write_from(handle, 0, hs_text_slice(content, 0, old_size), error) &&
           resize(handle, content.size, error) &&
           (hs_os_sync(file) || fail_to(error, "write", handle));
}

const char *hs_handle_target(hs_arena *arena, const hs_handle *handle)
{
    if (!handle->is_descriptor)
        return handle->path;
    char *found = hs_os_path_of(hs_os_inherited(handle->descriptor));
    const char *target = found ? hs_format(arena, "%s", found) : NULL;
    free(found);
    return target;
}
