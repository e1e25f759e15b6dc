#include "base/outputs.h"

#include <errno.h>

#include "base/file.h"
#include "base/hidden.h"
#include "base/limits.h"
#include "base/names.h"
#include "base/path.h"
#include "base/task.h"

#define STANDARD_OUTPUT "to standard output" /* completes "cannot write" */

enum { MOST_ATTEMPTS = 8 };

typedef enum action { RENAME, STREAM, STREAMED, REMOVE } action;

typedef struct change {
    action action;
    const char *path;        /* as given */
    const char *destination; /* with links resolved */
    hs_hidden hidden;        /* the staged file, until it is renamed */
    hs_texts parts;
    bool stays_open; /* and so locked, which makes `parts` needless */
    bool replaces;
    unsigned permissions; /* of the file that it replaces */
} change;

struct hs_outputs {
    hs_arena *arena;
    HS_LIST(change) changes;
    hs_names changed_paths;
    hs_strings created_folders;
    hs_names swept_folders;
};

static void add_change(hs_outputs *outputs, change added)
{
    HS_PUSH(outputs->arena, &outputs->changes, added);
    hs_names_add(&outputs->changed_paths, hs_text_of(added.path));
}

static bool fail_to_write(hs_error *error, const char *path)
{
    return hs_fail(error, HS_IO, "cannot write %s: %s", path, hs_os_cause(errno));
}

bool hs_output_write_open(hs_os_file file, const char *name, hs_bytes content, hs_error *error)
{
    while (content.size) {
        ptrdiff_t written = hs_os_write(file, content.data, content.size);
        if (written < 0)
            return fail_to_write(error, name);
        content = hs_text_from(content, (size_t)written);
    }
    return true;
}

bool hs_output_print(hs_bytes content, hs_error *error)
{
    return hs_output_write_open(hs_os_inherited(HS_OS_STANDARD_OUTPUT), STANDARD_OUTPUT, content,
                                error);
}

void hs_outputs_discard(hs_outputs *outputs)
{
    for (size_t i = 0; i < outputs->changes.count; i++) {
        hs_hidden *hidden = &outputs->changes.items[i].hidden;
        hs_hidden_close(hidden);
        if (hidden->path)
            hs_os_remove(hidden->path);
    }
    outputs->changes.count = 0;
    outputs->changed_paths = (hs_names){outputs->arena};
    while (outputs->created_folders.count)
        hs_os_remove_folder(outputs->created_folders.items[--outputs->created_folders.count]);
}

static void discard(void *outputs)
{
    hs_outputs_discard(outputs);
}

hs_outputs *hs_outputs_new(hs_arena *arena)
{
    hs_outputs *outputs = HS_NEW(arena, hs_outputs, 1);
    outputs->arena = outputs->changed_paths.arena = outputs->swept_folders.arena = arena;
    hs_arena_defer(arena, discard, outputs);
    return outputs;
}

static uint64_t size_of(const hs_texts *parts)
{
    uint64_t size = 0;
    for (size_t i = 0; i < parts->count; i++)
        size += parts->items[i].size;
    return size;
}

/* A piece at a time, since the old file would otherwise add its size to the job's peak. */
static bool holds_at(const hs_file *file, size_t start, hs_bytes part)
{
    for (size_t at = 0; at < part.size; at += HS_MIB) {
        hs_bytes piece = hs_text_slice(part, at, at + HS_MIB);
        if (!hs_text_starts(hs_text_from(file->bytes, start + at), piece))
            return false;
        if (piece.size == HS_MIB)
            hs_file_evict(file, start + at, start + at + piece.size);
    }
    return true;
}

static bool holds(const char *path, uint64_t file_size, const hs_texts *parts)
{
    uint64_t size = size_of(parts);
    if (file_size != size)
        return false;
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    hs_error ignored;
    bool same = hs_file_read(&file, scratch, path, &ignored) && file.bytes.size == size;
    for (size_t i = 0, at = 0; same && i < parts->count; at += parts->items[i++].size)
        same = holds_at(&file, at, parts->items[i]);
    hs_arena_free(scratch);
    return same;
}

static bool write_parts(hs_os_file file, const char *name, const hs_texts *parts, hs_error *error)
{
    for (size_t i = 0; i < parts->count; i++)
        if (!hs_output_write_open(file, name, parts->items[i], error))
            return false;
    return true;
}

static bool write_synced(hs_os_file file, const char *name, const hs_texts *parts, hs_error *error)
{
    if (!write_parts(file, name, parts, error))
        return false;
    hs_task_lend_core();
    bool done = hs_os_sync(file) || fail_to_write(error, name);
    hs_task_take_core_back();
    return done;
}

static bool create(const char *path, hs_os_access access, const hs_texts *parts, hs_error *error)
{
    hs_os_file file = hs_os_open(path, access);
    if (file == HS_OS_NO_FILE)
        return fail_to_write(error, path);
    bool done = write_synced(file, path, parts, error);
    hs_os_close(file);
    if (!done)
        hs_os_remove(path);
    return done;
}

bool hs_output_create(const char *path, hs_bytes content, hs_error *error)
{
    return create(path, HS_OS_CREATE, &(hs_texts){&content, 1}, error);
}

bool hs_output_create_read_only(const char *path, const hs_texts *parts, hs_error *error)
{
    return create(path, HS_OS_CREATE_READ_ONLY, parts, error);
}

/* The caller closes the file, even after a failure. */
static bool write_hidden(change *staged, hs_outputs *outputs, hs_error *error)
{
    hs_arena *arena = outputs->arena;
    const char *folder = hs_path_folder(arena, staged->destination);
    staged->hidden.path = NULL;
    /* Another run may have made the folder, and remove it as it gives up. */
    for (unsigned attempt = 1; !staged->hidden.path; attempt++) {
        if (!hs_folder_create(&outputs->created_folders, arena, hs_path_folder(arena, staged->path),
                              error))
            return false;
        if (!hs_hidden_create(&staged->hidden, arena, folder) &&
            (errno != ENOENT || attempt == MOST_ATTEMPTS))
            return fail_to_write(error, staged->path);
    }
    /* Some file systems have no permissions, and the content matters more. */
    if (staged->replaces)
        hs_os_set_permissions(staged->hidden.file, staged->permissions);
    return write_synced(staged->hidden.file, staged->path, &staged->parts, error);
}

bool hs_output_is_standard(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool hs_outputs_stage(hs_outputs *outputs, const char *path, hs_bytes content, hs_error *error)
{
    hs_texts parts = {HS_NEW(outputs->arena, hs_bytes, 1), 1};
    parts.items[0] = content;
    return hs_outputs_stage_parts(outputs, path, &parts, error);
}

bool hs_outputs_stage_parts(hs_outputs *outputs, const char *path, const hs_texts *parts,
                            hs_error *error)
{
    hs_arena *arena = outputs->arena;
    hs_os_facts facts;
    bool exists = !hs_output_is_standard(path) && hs_os_find(&facts, path, true);
    if (exists && facts.kind == HS_FILE_FOLDER)
        return hs_fail(error, HS_IO, "cannot write %s: it is a folder", path);
    if (hs_output_is_standard(path) || (exists && facts.kind != HS_FILE_REGULAR)) {
        add_change(outputs, (change){STREAM, path, .parts = *parts});
        return true;
    }
    change staged = {RENAME, path, hs_path_resolve(arena, path), .parts = *parts};
    staged.replaces = exists;
    staged.permissions = exists ? facts.permissions : 0;
    const char *folder = hs_path_folder(arena, staged.destination);
    size_t known = outputs->swept_folders.texts.count;
    if (hs_names_add(&outputs->swept_folders, hs_text_of(folder)) == known)
        hs_hidden_sweep(folder);
    if (exists && holds(path, facts.size, parts))
        return true;
    bool done = write_hidden(&staged, outputs, error);
    staged.stays_open = size_of(parts) >= HS_LARGE_OUTPUT_BYTES;
    if (!staged.stays_open)
        hs_hidden_close(&staged.hidden);
    add_change(outputs, staged);
    return done;
}

void hs_outputs_stage_removal(hs_outputs *outputs, const char *path)
{
    if (hs_file_kind_of(path) == HS_FILE_REGULAR)
        add_change(outputs, (change){REMOVE, .path = path});
}

bool hs_outputs_changes(const hs_outputs *outputs, const char *path)
{
    return hs_names_find(&outputs->changed_paths, hs_text_of(path)) != HS_NONE;
}

static bool write_stream(const change *staged, hs_error *error)
{
    if (hs_output_is_standard(staged->path))
        return write_parts(hs_os_inherited(HS_OS_STANDARD_OUTPUT), STANDARD_OUTPUT, &staged->parts,
                           error);
    hs_os_file file = hs_os_open(staged->path, HS_OS_WRITE);
    if (file == HS_OS_NO_FILE)
        return fail_to_write(error, staged->path);
    bool done = write_parts(file, staged->path, &staged->parts, error);
    hs_os_close(file);
    return done;
}

bool hs_outputs_publish_streams(hs_outputs *outputs, hs_error *error)
{
    for (size_t i = 0; i < outputs->changes.count; i++) {
        change *staged = &outputs->changes.items[i];
        if (staged->action != STREAM)
            continue;
        staged->action = STREAMED;
        if (!write_stream(staged, error))
            return false;
    }
    return true;
}

/* A run may stage more files than it can keep open, so the small ones wait unlocked, and another
 * run may sweep one away. It is then written again, and this time stays locked until it is renamed.
 */
static bool move_into_place(change *staged, hs_outputs *outputs, hs_error *error)
{
    hs_arena *arena = outputs->arena;
    hs_error first;
    bool done = hs_file_move(arena, staged->hidden.path, staged->destination, &first);
    if (!done && (staged->stays_open || hs_file_kind_of(staged->hidden.path) != HS_FILE_MISSING)) {
        *error = first;
        return false;
    }
    done = done || (write_hidden(staged, outputs, error) &&
                    hs_file_move(arena, staged->hidden.path, staged->destination, error));
    hs_hidden_close(&staged->hidden);
    if (done)
        staged->hidden.path = NULL;
    return done;
}

bool hs_outputs_publish(hs_outputs *outputs, hs_error *error)
{
    if (!hs_outputs_publish_streams(outputs, error))
        return false;
    hs_arena *arena = outputs->arena;
    change *changes = outputs->changes.items;
    /* Removals come first: once the other files are new, a retry would see no cause for them. */
    for (size_t i = 0; i < outputs->changes.count; i++) {
        if (changes[i].action != REMOVE)
            continue;
        if (!hs_file_remove(arena, changes[i].path, error))
            return false;
        hs_folder_sync(hs_path_folder(arena, changes[i].path));
    }
    for (size_t i = 0; i < outputs->changes.count; i++)
        if (changes[i].action == RENAME && !move_into_place(&changes[i], outputs, error))
            return false;
    outputs->created_folders.count = 0;
    return true;
}

bool hs_output_write(const char *path, hs_bytes content, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_outputs *outputs = hs_outputs_new(scratch);
    bool done =
        hs_outputs_stage(outputs, path, content, error) && hs_outputs_publish(outputs, error);
    hs_arena_free(scratch);
    return done;
}

void hs_output_tell(hs_bytes content)
{
    hs_error_write(content.data, content.size);
}
