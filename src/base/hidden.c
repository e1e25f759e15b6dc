#include "base/hidden.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"

#define PREFIX ".hotset-"
#define SUFFIX ".tmp"

static bool is_gone(const char *path)
{
    return !hs_os_find(&(hs_os_facts){0}, path, false) && errno == ENOENT;
}

bool hs_hidden_create(hs_hidden *out, hs_arena *arena, const char *folder)
{
    for (;;) {
        const char *path = hs_path_join(
            arena, folder, hs_format(arena, PREFIX "%s" SUFFIX, hs_file_unique_name(arena)));
        hs_os_file file = hs_os_open(path, HS_OS_CREATE);
        if (file == HS_OS_NO_FILE && errno != EEXIST)
            return false;
        if (file == HS_OS_NO_FILE)
            continue;
        /* A sweep may have come before the lock. Where there are no locks, nothing is swept. */
        if (!hs_os_lock(file, true, true) || !is_gone(path)) {
            *out = (hs_hidden){path, file};
            return true;
        }
        hs_os_close(file);
    }
}

void hs_hidden_close(hs_hidden *hidden)
{
    if (hidden->path && hidden->file != HS_OS_NO_FILE)
        hs_os_close(hidden->file);
    hidden->file = HS_OS_NO_FILE;
}

static void remove_unless_locked(const char *path)
{
    hs_os_file file = hs_os_open(path, HS_OS_INSPECT);
    if (file == HS_OS_NO_FILE)
        return;
    if (hs_os_lock(file, true, false) && hs_file_is_at(file, path, false))
        hs_os_remove(path);
    hs_os_close(file);
}

void hs_hidden_sweep(const char *folder)
{
    hs_arena *scratch = hs_arena_new();
    hs_strings names;
    hs_error ignored;
    hs_folder_list(&names, scratch, folder, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        hs_text name = hs_text_of(names.items[i]);
        if (hs_text_starts(name, HS_TEXT(PREFIX)) && hs_text_ends(name, HS_TEXT(SUFFIX)))
            remove_unless_locked(hs_path_join(scratch, folder, name.data));
    }
    hs_arena_free(scratch);
}
