#include "base/hidden.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

#define PREFIX ".hotset-"
#define SUFFIX ".tmp"

static bool is_at(const char *path, int descriptor)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

/* Runs in two containers may share a folder and have the same process id, so the time is added. */
static const char *new_name(hs_arena *arena)
{
    static atomic_uint count;
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return hs_format(arena, PREFIX "%ld-%llx.%lx-%u" SUFFIX, (long)getpid(),
                     (unsigned long long)now.tv_sec, (unsigned long)now.tv_nsec, count++);
}

bool hs_hidden_create(hs_hidden *out, hs_arena *arena, const char *folder)
{
    for (;;) {
        const char *path = hs_path_join(arena, folder, new_name(arena));
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST)
            return false;
        if (descriptor < 0)
            continue;
        /* A sweep may have come before the lock. Where there are no locks, nothing is swept. */
        struct stat info;
        if (flock(descriptor, LOCK_EX) != 0 || fstat(descriptor, &info) != 0 || info.st_nlink) {
            *out = (hs_hidden){path, descriptor};
            return true;
        }
        close(descriptor);
    }
}

void hs_hidden_close(hs_hidden *hidden)
{
    if (hidden->path && hidden->descriptor >= 0)
        close(hidden->descriptor);
    hidden->descriptor = -1;
}

static void remove_unless_locked(const char *path)
{
    int descriptor = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    /* It has the permissions of the output. Only NFS needs it open for writing. */
    if (descriptor < 0)
        descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_at(path, descriptor))
        unlink(path);
    close(descriptor);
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
