/* The backend that keeps a store in a folder. Readers apply an unfinished journal in memory, so
 * they never have to write. */
#include "base/buffer.h"
#include "base/lock.h"
#include "base/path.h"
#include "store/folder_names.h"
#include "store/store.h"

typedef struct folder_store {
    hs_store store; /* its name is the folder */
    const char *lock_path;
    hs_lock lock;
    bool reads_unlocked;
    hs_journal journal;
    hs_folder_names names;
} folder_store;

static void release(hs_store *store)
{
    hs_lock_release(&((folder_store *)store)->lock);
}

static bool start_reading(hs_store *store, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    self->reads_unlocked = false;
    hs_folder_names_start_reading(&self->names);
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
    hs_folder_names_forget(&self->names);
    return hs_folder_create(NULL, store->arena, store->name, error) &&
           hs_lock_for_writing(&self->lock, self->lock_path, error) &&
           hs_journal_finish(store->name, error);
}

/* Gives the file or folder that holds `path`, and its kind. A path that cannot be accessed is an
 * error: if it counted as missing, the run would start from an empty store. */
static bool find(const char **place, hs_file_kind *kind, hs_store *store, hs_arena *arena,
                 const char *path, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    const char *mapped;
    *kind = HS_FILE_MISSING;
    if (!hs_folder_names_find(&mapped, &self->names, arena, path, error))
        return false;
    *place = mapped ? hs_journal_locate(&self->journal, arena, store->name, mapped) : NULL;
    return !*place || hs_file_find(kind, *place, error);
}

static bool list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                 hs_error *error)
{
    return hs_folder_names_list(out, &((folder_store *)store)->names, arena, path, error);
}

static bool read_file(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                      hs_error *error)
{
    const char *place;
    hs_file_kind kind;
    *out = (hs_file){.path = hs_path_join(arena, store->name, path)};
    if (!find(&place, &kind, store, arena, path, error))
        return false;
    if (place)
        out->path = place;
    if (kind == HS_FILE_MISSING)
        return true;
    if (kind != HS_FILE_REGULAR)
        return hs_fail(error, HS_IO, "%s is not a file", place);
    if (hs_file_read_copy(out, arena, place, error))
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

static bool commit(folder_store *self, const hs_edits *edits, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    const char **places = HS_NEW(scratch, const char *, edits->count);
    bool done = true;
    for (size_t i = 0; done && i < edits->count; i++)
        done =
            hs_folder_names_choose(&places[i], &self->names, scratch, edits->items[i].path, error);
    done = done && hs_journal_commit(self->store.name, edits, places, error);
    hs_folder_names_forget(&self->names);
    hs_arena_free(scratch);
    return done;
}

static bool apply(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                  hs_error *error)
{
    folder_store *self = (folder_store *)store;
    (void)summary;
    *is_outdated = false;
    if (!hs_journal_finish(store->name, error))
        return false;
    self->journal = (hs_journal){0};
    if (!commit(self, edits, error))
        return false;
    /* The write is committed now, even if a later step fails. */
    hs_error late;
    if (hs_journal_finish(store->name, &late))
        return true;
    hs_warn("%s; the records are safe, and the next write tidies up", late.message);
    return hs_journal_read(&self->journal, store->arena, store->name, error);
}

static void close_store(void *store)
{
    release(store);
    hs_folder_names_forget(&((folder_store *)store)->names);
}

bool hs_store_open_folder(hs_store **out, hs_arena *arena, const char *folder, hs_error *error)
{
    static const hs_backend backend = {start_reading, was_disturbed, lock,  release,
                                       list,          read_file,     stamp, apply};
    hs_file_kind kind = hs_file_kind_of(folder);
    if (kind != HS_FILE_FOLDER && kind != HS_FILE_MISSING)
        return hs_fail(error, HS_IO, "the store %s is not a folder", folder);
    folder_store *self = HS_NEW(arena, folder_store, 1);
    self->store =
        (hs_store){&backend, arena, folder, hs_path_join(arena, folder, "."), .compresses = true};
    self->lock_path = hs_path_join(arena, folder, ".lock");
    self->names = (hs_folder_names){folder, &self->journal};
    hs_arena_defer(arena, close_store, self);
    *out = &self->store;
    return true;
}
