/* The store in a folder. Readers see it through the journal, so they never have to write. */
#include "base/lock.h"
#include "base/path.h"
#include "store/journal.h"

typedef struct folder_store {
    hs_store store; /* its name is the folder */
    const char *lock_path;
    hs_lock lock;
    hs_journal journal;
} folder_store;

static void release(hs_store *store)
{
    hs_lock_release(&((folder_store *)store)->lock);
}

static bool start_reading(hs_store *store, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    if (hs_lock_for_reading(&self->lock, self->lock_path, error) &&
        hs_journal_read(&self->journal, store->arena, store->name, error))
        return true;
    release(store);
    return false;
}

static bool lock(hs_store *store, hs_error *error)
{
    folder_store *self = (folder_store *)store;
    self->journal = (hs_journal){0};
    if (hs_folder_create(NULL, store->arena, store->name, error) &&
        hs_lock_for_writing(&self->lock, self->lock_path, error) &&
        hs_journal_finish(store->name, error))
        return true;
    release(store);
    return false;
}

/* What is left of `path` below `folder`: empty for the folder itself, NULL if it lies elsewhere. */
static const char *below(const char *folder, const char *path)
{
    size_t size = strlen(folder);
    if (size == 0 || strncmp(folder, path, size) != 0)
        return size ? NULL : path;
    return path[size] == '/' ? path + size + 1 : path[size] ? NULL : "";
}

/* Where `path` is on disk; NULL if the journal removes it. */
static const char *locate(const folder_store *self, hs_arena *arena, const char *path)
{
    for (size_t i = 0; i < self->journal.count; i++) {
        const hs_journal_step *step = &self->journal.items[i];
        const char *rest = below(step->path, path);
        if (rest && !step->staged)
            return NULL;
        if (rest && hs_file_kind_of(step->staged) != HS_FILE_MISSING)
            return *rest ? hs_path_join(arena, step->staged, rest) : step->staged;
    }
    return *path ? hs_path_join(arena, self->store.name, path) : self->store.name;
}

/* A file that is only out of reach must not pass for a missing one, which starts afresh. */
static bool check_missing(const folder_store *self, hs_arena *arena, const char *path,
                          hs_error *error)
{
    const char *parent = hs_path_folder(arena, path);
    hs_strings names;
    if (strlen(path) <= strlen(self->store.name) && strcmp(self->store.name, ".") != 0)
        return true;
    if (hs_file_kind_of(parent) == HS_FILE_MISSING)
        return check_missing(self, arena, parent, error);
    if (!hs_folder_list(&names, arena, parent, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], hs_path_name(path)) == 0 &&
            hs_file_kind_of(path) == HS_FILE_MISSING)
            return hs_fail(error, HS_IO, "cannot reach %s", path);
    return true;
}

static bool list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                 hs_error *error)
{
    const folder_store *self = (folder_store *)store;
    const char *place = locate(self, arena, path);
    hs_strings present = {0};
    if (place && !(hs_file_kind_of(place) == HS_FILE_MISSING
                       ? check_missing(self, arena, place, error)
                       : hs_folder_list(&present, arena, place, error)))
        return false;
    hs_names names = {.arena = arena};
    for (size_t i = 0; i < present.count; i++)
        hs_names_add(&names, hs_text_of(present.items[i]));
    for (size_t i = 0; i < self->journal.count; i++) {
        const char *rest = below(path, self->journal.items[i].path);
        if (rest && *rest)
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
    const folder_store *self = (folder_store *)store;
    const char *place = locate(self, arena, path);
    hs_file_kind kind = place ? hs_file_kind_of(place) : HS_FILE_MISSING;
    *out = (hs_file){.path = hs_path_join(arena, store->name, path)};
    if (kind == HS_FILE_MISSING)
        return !place || check_missing(self, arena, place, error);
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
    bool done = list(&names, store, scratch, path, error);
    for (size_t i = 0; done && i < names.count; i++) {
        hs_file file;
        done = read_file(&file, store, scratch, hs_path_join(scratch, path, names.items[i]), error);
        if (done)
            hs_buffer_format(&digests, "%s/%s", names.items[i], hs_digest_of(file.bytes).hex);
    }
    hs_digest digest = hs_digest_of(hs_buffer_view(&digests));
    const char *place = locate((folder_store *)store, scratch, path);
    *out = place && hs_file_kind_of(place) != HS_FILE_MISSING ? hs_format(arena, "%s", digest.hex)
                                                              : "";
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
    /* The write has landed, whatever fails from here on. */
    hs_error late;
    if (!hs_journal_finish(store->name, &late))
        hs_warn("%s; the records are safe, and the next write tidies up", late.message);
    hs_journal_read(&self->journal, store->arena, store->name, &late);
    return true;
}

static void close_store(void *store)
{
    release(store);
}

bool hs_store_open_folder(hs_store **out, hs_arena *arena, const char *folder, hs_error *error)
{
    static const hs_backend backend = {start_reading, lock, release, list, read_file, stamp, apply};
    hs_file_kind kind = hs_file_kind_of(folder);
    if (kind != HS_FILE_FOLDER && kind != HS_FILE_MISSING)
        return hs_fail(error, HS_IO, "the store %s is not a folder", folder);
    folder_store *self = HS_NEW(arena, folder_store, 1);
    self->store = (hs_store){&backend, arena, folder};
    self->lock_path = hs_path_join(arena, folder, ".lock");
    hs_arena_defer(arena, close_store, self);
    *out = &self->store;
    return true;
}
