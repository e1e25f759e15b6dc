/* The backend that keeps a store in a folder. Readers apply an unfinished journal in memory, so
 * they never have to write. */
#include "base/buffer.h"
#include "base/lock.h"
#include "base/path.h"
#include "store/journal.h"
#include "store/store.h"

typedef struct folder_store {
    hs_store store; /* its name is the folder */
    const char *lock_path;
    hs_lock lock;
    bool reads_unlocked;
    hs_journal journal;
} folder_store;

static void release(hs_store *store)
{
    hs_lock_release(&((folder_store *)store)->lock);
}

static bool start_reading(hs_store *store, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    self->reads_unlocked = false;
    if (!hs_lock_for_reading(&self->lock, self->lock_path, error))
        return false;
    self->reads_unlocked = !self->lock.is_held;
    store->is_untidy = hs_journal_is_left(store->arena, store->name);
    return hs_journal_read(&self->journal, store->arena, store->name, error);
}

/* A folder has no lock file until its first write. If one has appeared during an unlocked read, a
 * writer may have changed the folder. */
static bool was_disturbed(hs_store *store)
{
    const folder_store *self = (folder_store *)store;
    return self->reads_unlocked && hs_file_kind_of(self->lock_path) != HS_FILE_MISSING;
}

static bool lock(hs_store *store, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    self->journal = (hs_journal){0};
    return hs_folder_create(NULL, store->arena, store->name, error) &&
           hs_lock_for_writing(&self->lock, self->lock_path, error) &&
           hs_journal_finish(store->name, error);
}

/* Whether `path` is `folder` or inside it. If so, *rest is the path relative to `folder`. */
static bool is_within(const char **rest, const char *folder, const char *path)
{
    size_t size = strlen(folder);
    if (strncmp(folder, path, size) != 0)
        return false;
    *rest = path + size + (path[size] == '/');
    return size == 0 || path[size] == '/' || path[size] == '\0';
}

/* Where `path` is on disk; NULL if the journal removes it. */
static const char *locate(const folder_store *self, hs_arena *arena, const char *path)
{
    for (size_t i = 0; i < self->journal.count; i++) {
        const hs_journal_step *step = &self->journal.items[i];
        const char *rest;
        if (is_within(&rest, step->path, path))
            return step->staged && *rest ? hs_path_join(arena, step->staged, rest) : step->staged;
    }
    return *path ? hs_path_join(arena, self->store.name, path) : self->store.name;
}

/* Like locate, but also gives the kind of file. A path that cannot be accessed is an error: if it
 * counted as missing, the run would start from an empty store. */
static bool find(const char **place, hs_file_kind *kind, hs_store *store, hs_arena *arena,
                 const char *path, hs_error *error)
{
    *place = locate((folder_store *)store, arena, path);
    *kind = HS_FILE_MISSING;
    return !*place || hs_file_find(kind, *place, error);
}

static bool list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                 hs_error *error)
{
    const folder_store *self = (folder_store *)store;
    const char *place;
    hs_file_kind kind;
    hs_strings present = {0};
    if (!find(&place, &kind, store, arena, path, error) ||
        (kind != HS_FILE_MISSING && !hs_folder_list(&present, arena, place, error)))
        return false;
    hs_names names = hs_names_of(arena, &present);
    for (size_t i = 0; i < self->journal.count; i++) {
        const char *rest;
        if (is_within(&rest, path, self->journal.items[i].path) && *rest)
            hs_names_add(&names, (hs_text){rest, strcspn(rest, "/")});
    }
    *out = (hs_strings){0};
    for (size_t i = 0; i < names.texts.count; i++) {
        const char *name = hs_text_copy(arena, names.texts.items[i]).data;
        const char *child = locate(self, arena, *path ? hs_path_join(arena, path, name) : name);
        /* At the root, a file such as a README is no target. */
        if (child && name[0] != '.' && (*path || hs_file_kind_of(child) != HS_FILE_REGULAR))
            HS_PUSH(arena, out, name);
    }
    return true;
}

static bool read_file(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                      hs_error *error)
{
    const char *place;
    hs_file_kind kind;
    *out = (hs_file){.path = hs_path_join(arena, store->name, path)};
    if (!find(&place, &kind, store, arena, path, error))
        return false;
    if (kind == HS_FILE_MISSING)
        return true;
    if (kind != HS_FILE_REGULAR)
        return hs_fail(error, HS_IO, "%s is not a file", place);
    if (hs_file_read(out, arena, place, error))
        return true;
    error->status = HS_IO;
    return false;
}

static bool stamp(const char **out, hs_store *store, hs_arena *arena, const char *path,
                  hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_buffer digests = {.arena = scratch};
    hs_strings names;
    const char *place;
    hs_file_kind kind;
    bool done = find(&place, &kind, store, scratch, path, error) &&
                list(&names, store, scratch, path, error);
    for (size_t i = 0; done && i < names.count; i++) {
        hs_file file;
        done = read_file(&file, store, scratch, hs_path_join(scratch, path, names.items[i]), error);
        if (done)
            hs_buffer_format(&digests, "%s/%s", names.items[i], hs_digest_of(file.bytes).hex);
    }
    hs_digest digest = hs_digest_of(hs_buffer_view(&digests));
    *out = kind != HS_FILE_MISSING ? hs_format(arena, "%s", digest.hex) : "";
    hs_arena_free(scratch);
    return done;
}

static bool apply(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                  hs_error *error)
{
    folder_store *self = (folder_store *)store;
    (void)summary;
    *is_outdated = false;
    if (!hs_journal_finish(store->name, error) || !hs_journal_commit(store->name, edits, error))
        return false;
    /* The write is committed now, even if a later step fails. */
    hs_error late;
    self->journal = (hs_journal){0};
    if (hs_journal_finish(store->name, &late))
        return true;
    hs_warn("%s; the records are safe, and the next write tidies up", late.message);
    return hs_journal_read(&self->journal, store->arena, store->name, error);
}

static void close_store(void *store)
{
    release(store);
}

bool hs_store_open_folder(hs_store **out, hs_arena *arena, const char *folder, hs_error *error)
{
    static const hs_backend backend = {start_reading, was_disturbed, lock,  release,
                                       list,          read_file,     stamp, apply};
    hs_file_kind kind = hs_file_kind_of(folder);
    if (kind != HS_FILE_FOLDER && kind != HS_FILE_MISSING)
        return hs_fail(error, HS_IO, "the store %s is not a folder", folder);
    folder_store *self = HS_NEW(arena, folder_store, 1);
    self->store = (hs_store){&backend, arena, folder, .compresses = true};
    self->lock_path = hs_path_join(arena, folder, ".lock");
    hs_arena_defer(arena, close_store, self);
    *out = &self->store;
    return true;
}
