#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/path.h"

/* Below this size, copying is quicker than mapping. */
#define MAP_FROM_BYTES ((off_t)256 * 1024)

static bool fail_to(hs_error *error, hs_status status, const char *verb, const char *path)
{
    return hs_fail(error, status, "cannot %s %s: %s", verb, path, strerror(errno));
}

static hs_file_kind kind_of(const struct stat *info)
{
    if (S_ISDIR(info->st_mode))
        return HS_FILE_FOLDER;
    return S_ISREG(info->st_mode) ? HS_FILE_REGULAR : HS_FILE_STREAM;
}

hs_file_kind hs_file_kind_of(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? kind_of(&info) : HS_FILE_MISSING;
}

bool hs_file_find(hs_file_kind *out, const char *path, hs_error *error)
{
    struct stat info;
    *out = HS_FILE_MISSING;
    if (lstat(path, &info) != 0)
        return errno == ENOENT || fail_to(error, HS_IO, "reach", path);
    if (S_ISLNK(info.st_mode) && stat(path, &info) != 0)
        return fail_to(error, HS_IO, "reach", path);
    *out = kind_of(&info);
    return true;
}

static void unmap(void *mapping)
{
    const hs_bytes *bytes = mapping;
    munmap((void *)bytes->data, bytes->size);
}

static bool map_whole(hs_file *out, hs_arena *arena, int descriptor, size_t size, hs_error *error)
{
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED)
        return fail_to(error, HS_IO, "map", out->path);
    hs_bytes *mapping = HS_NEW(arena, hs_bytes, 1);
    out->bytes = *mapping = (hs_bytes){data, size};
    out->is_mapped = true;
    hs_arena_defer(arena, unmap, mapping);
    return true;
}

static bool read_to_end(hs_file *out, hs_arena *arena, int descriptor, const struct stat *info,
                        hs_error *error)
{
    hs_buffer content = {.arena = arena};
    bool is_regular = S_ISREG(info->st_mode);
    size_t room = is_regular ? (size_t)info->st_size + 1 : 65536;
    for (;;) {
        size_t done = content.size;
        char *space = hs_buffer_extend(&content, room);
        ssize_t got = is_regular ? pread(descriptor, space, room, (off_t)done)
                                 : read(descriptor, space, room);
        if (got < 0 && errno != EINTR)
            return fail_to(error, HS_BAD_INPUT, "read", out->path);
        content.size = done + (size_t)HS_MAX(got, 0);
        if (got == 0)
            break;
        if (content.size > HS_MAX_PIPE_BYTES) {
            hs_error_set(error, HS_BAD_INPUT, "%s goes on past the limit for a pipe, %zu MiB",
                         out->path, HS_MAX_PIPE_BYTES / HS_MIB);
            return hs_hint(error, "save it to a file first");
        }
        room = HS_MAX(content.capacity - content.size, 1);
    }
    out->bytes = hs_buffer_view(&content);
#ifdef HS_SANITIZE /* lets AddressSanitizer see a read of even one byte too many */
    out->bytes.data = memcpy(HS_NEW(arena, char, content.size), content.data, content.size);
#endif
    return true;
}

bool hs_file_read_descriptor(hs_file *out, hs_arena *arena, int descriptor, const char *name,
                             hs_error *error)
{
    struct stat info;
    *out = (hs_file){.path = name};
    if (fstat(descriptor, &info) != 0)
        return fail_to(error, HS_BAD_INPUT, "read", name);
    if (S_ISREG(info.st_mode) && info.st_size >= MAP_FROM_BYTES)
        return map_whole(out, arena, descriptor, (size_t)info.st_size, error);
    return read_to_end(out, arena, descriptor, &info, error);
}

bool hs_file_read(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to(error, HS_BAD_INPUT, "read", path);
    bool done = hs_file_read_descriptor(out, arena, descriptor, path, error);
    close(descriptor);
    return done;
}

void hs_file_evict(const hs_file *file, size_t start, size_t end)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    hs_bytes range = hs_text_slice(file->bytes, start - start % page, end);
    if (file->is_mapped && range.size)
        madvise((void *)range.data, range.size, MADV_DONTNEED);
}

bool hs_folder_list(hs_strings *out, hs_arena *arena, const char *path, hs_error *error)
{
    *out = (hs_strings){0};
    DIR *folder = opendir(path);
    if (!folder && errno == ENOMEM)
        hs_out_of_memory();
    if (!folder)
        return fail_to(error, HS_IO, "list", path);
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            HS_PUSH(arena, out, hs_format(arena, "%s", entry->d_name));
    bool done = errno == 0 || fail_to(error, HS_IO, "list", path);
    closedir(folder);
    HS_SORT(out, hs_strings_order);
    return done;
}

void hs_folder_sync(const char *path)
{
    /* A folder may be closed to reading, and not every file system can sync one. */
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0 ? errno != EACCES : fsync(folder) != 0 && errno != EINVAL && errno != EBADF)
        hs_warn("cannot sync %s: %s; a power cut may undo what was written there", path,
                strerror(errno));
    if (folder >= 0)
        close(folder);
}

bool hs_folder_create(hs_strings *created, hs_arena *arena, const char *path, hs_error *error)
{
    if (hs_file_kind_of(path) == HS_FILE_FOLDER)
        return true;
    const char *parent = hs_path_folder(arena, path);
    if (strcmp(parent, path) != 0 && !hs_folder_create(created, arena, parent, error))
        return false;
    if (mkdir(path, 0777) != 0) {
        bool made_meanwhile = errno == EEXIST && hs_file_kind_of(path) == HS_FILE_FOLDER;
        return made_meanwhile || fail_to(error, HS_IO, "create the folder", path);
    }
    if (created)
        HS_PUSH(arena, created, path);
    hs_folder_sync(parent);
    return true;
}

bool hs_file_remove(hs_arena *arena, const char *path, hs_error *error)
{
    struct stat info;
    hs_strings names = {0};
    if (lstat(path, &info) != 0)
        return errno == ENOENT || fail_to(error, HS_IO, "remove", path);
    if (S_ISDIR(info.st_mode) && !hs_folder_list(&names, arena, path, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!hs_file_remove(arena, hs_path_join(arena, path, names.items[i]), error))
            return false;
    return remove(path) == 0 || fail_to(error, HS_IO, "remove", path);
}

bool hs_file_move(hs_arena *arena, const char *from, const char *to, hs_error *error)
{
    if (rename(from, to) != 0)
        return fail_to(error, HS_IO, "replace", to);
    hs_folder_sync(hs_path_folder(arena, to));
    return true;
}

void hs_file_share(hs_arena *arena, const char *path)
{
    struct stat folder;
    if (stat(hs_path_folder(arena, path), &folder) == 0)
        chmod(path, folder.st_mode & (hs_file_kind_of(path) == HS_FILE_FOLDER ? 07777 : 0666));
}
