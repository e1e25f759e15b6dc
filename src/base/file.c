#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <time.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/sort.h"

/* Below this size, copying is quicker than mapping. */
#define MAP_FROM_BYTES ((uint64_t)256 * 1024)

static bool fail_to(hs_error *error, hs_status status, const char *verb, const char *path)
{
    return hs_fail(error, status, "cannot %s %s: %s", verb, path, hs_os_cause(errno));
}

hs_file_kind hs_file_kind_of(const char *path)
{
    hs_os_facts facts;
    return hs_os_find(&facts, path, true) ? facts.kind : HS_FILE_MISSING;
}

bool hs_file_find(hs_file_kind *out, const char *path, hs_error *error)
{
    hs_os_facts facts;
    *out = HS_FILE_MISSING;
    if (!hs_os_find(&facts, path, false))
        return errno == ENOENT || fail_to(error, HS_IO, "reach", path);
    if (facts.is_link && !hs_os_find(&facts, path, true))
        return fail_to(error, HS_IO, "reach", path);
    *out = facts.kind;
    return true;
}

bool hs_file_is_at(hs_os_file file, const char *path, bool follows_link)
{
    hs_os_facts opened, named;
    return hs_os_describe(&opened, file) && hs_os_find(&named, path, follows_link) &&
           opened.number == named.number && opened.volume == named.volume;
}

static void unmap(void *mapping)
{
    const hs_bytes *bytes = mapping;
    hs_os_unmap(bytes->data, bytes->size);
}

static bool map_whole(hs_file *out, hs_arena *arena, hs_os_file file, size_t size, hs_error *error)
{
    const void *data = hs_os_map(file, size);
    if (!data)
        return fail_to(error, HS_IO, "map", out->path);
    hs_bytes *mapping = HS_NEW(arena, hs_bytes, 1);
    out->bytes = *mapping = (hs_bytes){data, size};
    out->is_mapped = true;
    hs_arena_defer(arena, unmap, mapping);
    return true;
}

static bool read_to_end(hs_file *out, hs_arena *arena, hs_os_file file, const hs_os_facts *facts,
                        hs_error *error)
{
    hs_buffer content = {.arena = arena};
    bool is_regular = facts->kind == HS_FILE_REGULAR;
    size_t room = is_regular ? (size_t)HS_MIN(facts->size, HS_MAX_PIPE_BYTES) + 1 : 65536;
    for (;;) {
        size_t done = content.size;
        char *space = hs_buffer_extend(&content, room);
        ptrdiff_t got =
            is_regular ? hs_os_read_at(file, space, room, done) : hs_os_read(file, space, room);
        if (got < 0)
            return fail_to(error, HS_BAD_INPUT, "read", out->path);
        content.size = done + (size_t)got;
        if (got == 0)
            break;
        if (content.size > HS_MAX_PIPE_BYTES) {
            hs_error_set(error, HS_BAD_INPUT, "%s goes on past the limit for %s, %zu MiB",
                         out->path, is_regular ? "such a file" : "a pipe",
                         HS_MAX_PIPE_BYTES / HS_MIB);
            return !is_regular && hs_hint(error, "save it to a file first");
        }
        room = HS_MAX(content.capacity - content.size, 1);
    }
    out->bytes = hs_buffer_view(&content);
    if (HS_SANITIZE) /* lets AddressSanitizer see a read of even one byte too many */
        out->bytes.data = memcpy(HS_NEW(arena, char, content.size), content.data, content.size);
    return true;
}

static bool read_open(hs_file *out, hs_arena *arena, hs_os_file file, const char *name,
                      bool may_map, hs_error *error)
{
    hs_os_facts facts;
    *out = (hs_file){.path = name};
    if (!hs_os_describe(&facts, file))
        return fail_to(error, HS_BAD_INPUT, "read", name);
    if (facts.kind == HS_FILE_FOLDER)
        return hs_fail(error, HS_BAD_INPUT, "cannot read %s: %s", name, hs_os_cause(EISDIR));
    if (may_map && facts.kind == HS_FILE_REGULAR && facts.size >= MAP_FROM_BYTES)
        return map_whole(out, arena, file, (size_t)facts.size, error);
    return read_to_end(out, arena, file, &facts, error);
}

static bool read_named(hs_file *out, hs_arena *arena, const char *path, bool may_map,
                       hs_error *error)
{
    hs_os_file file = hs_os_open(path, HS_OS_READ);
    if (file == HS_OS_NO_FILE)
        return fail_to(error, HS_BAD_INPUT, "read", path);
    bool done = read_open(out, arena, file, path, may_map, error);
    hs_os_close(file);
    return done;
}

bool hs_file_read(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return read_named(out, arena, path, true, error);
}

bool hs_file_read_open(hs_file *out, hs_arena *arena, hs_os_file file, const char *name,
                       hs_error *error)
{
    return read_open(out, arena, file, name, true, error);
}

bool hs_file_read_copy(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return read_named(out, arena, path, false, error);
}

void hs_file_evict(const hs_file *file, size_t start, size_t end)
{
    hs_bytes range = hs_text_slice(file->bytes, start, end);
    if (file->is_mapped && range.size)
        hs_os_evict(range.data, range.size);
}

typedef struct listing {
    hs_arena *arena;
    hs_strings *names;
} listing;

static void take_name(void *context, const char *name)
{
    const listing *into = context;
    HS_PUSH(into->arena, into->names, hs_text_copy(into->arena, hs_text_of(name)).data);
}

bool hs_folder_list(hs_strings *out, hs_arena *arena, const char *path, hs_error *error)
{
    *out = (hs_strings){0};
    bool done = hs_os_list(path, take_name, &(listing){arena, out});
    if (!done && errno == ENOMEM)
        hs_out_of_memory();
    if (!done)
        fail_to(error, HS_IO, "list", path);
    HS_SORT(out, hs_strings_order);
    return done;
}

void hs_folder_sync(const char *path)
{
    if (!hs_os_sync_folder(path))
        hs_warn("cannot sync %s: %s; a power cut may undo what was written there", path,
                hs_os_cause(errno));
}

bool hs_folder_create(hs_strings *created, hs_arena *arena, const char *path, hs_error *error)
{
    if (hs_file_kind_of(path) == HS_FILE_FOLDER)
        return true;
    const char *parent = hs_path_folder(arena, path);
    if (strcmp(parent, path) != 0 && !hs_folder_create(created, arena, parent, error))
        return false;
    if (!hs_os_make_folder(path)) {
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
    hs_os_facts facts;
    hs_strings names = {0};
    if (!hs_os_find(&facts, path, false))
        return errno == ENOENT || fail_to(error, HS_IO, "remove", path);
    if (facts.kind == HS_FILE_FOLDER && !facts.is_link &&
        !hs_folder_list(&names, arena, path, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!hs_file_remove(arena, hs_path_join(arena, path, names.items[i]), error))
            return false;
    return hs_os_remove(path) || fail_to(error, HS_IO, "remove", path);
}

bool hs_file_move(hs_arena *arena, const char *from, const char *to, hs_error *error)
{
    if (!hs_os_rename(from, to))
        return fail_to(error, HS_IO, "replace", to);
    hs_folder_sync(hs_path_folder(arena, to));
    return true;
}

bool hs_file_move_into(hs_arena *arena, const char *from, const char *folder, const char *name)
{
    return (hs_os_make_folder(folder) || errno == EEXIST) &&
           hs_os_rename(from, hs_path_join(arena, folder, name));
}

/* Runs in two containers may share a folder and have the same process id, so the time is added. */
const char *hs_file_unique_name(hs_arena *arena)
{
    static atomic_uint count;
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return hs_format(arena, "%" PRIu64 "-%llx.%lx-%u", hs_os_process_id(),
                     (unsigned long long)now.tv_sec, (unsigned long)now.tv_nsec, count++);
}

void hs_file_share(hs_arena *arena, const char *path)
{
    hs_os_share(path, hs_path_folder(arena, path));
}
