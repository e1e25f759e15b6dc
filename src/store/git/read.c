#include "store/git/read.h"

#include "base/sort.h"

#define MUST_BE_OURS "it must name a commit that hotset wrote; see `git fsck`"

void hs_git_store_set_tip(hs_git_store *self, const char *commit)
{
    if (self->cache)
        hs_arena_free(self->cache);
    self->tip = commit;
    self->cache = commit ? hs_arena_new() : NULL;
    self->root = NULL;
    self->paths = (hs_names){.arena = self->cache};
    memset(&self->trees, 0, sizeof self->trees);
}

bool hs_git_store_refresh(hs_git_store *self, hs_error *error)
{
    const char *commit = NULL;
    bool done = hs_git_read_ref(&commit, self->repository, self->store.name, error);
    if (!done || !commit || !self->tip || strcmp(commit, self->tip) != 0)
        hs_git_store_set_tip(self, done ? commit : NULL);
    return done || hs_hint(error, MUST_BE_OURS);
}

/* `place` names the object in messages. */
static bool read_object(hs_bytes *out, hs_arena *arena, const hs_git_store *self, const char *id,
                        hs_git_type type, const char *place, hs_error *error)
{
    size_t most = type == HS_GIT_BLOB ? HS_MAX_STORE_FILE_BYTES : HS_GIT_MAX_COMMIT_BYTES;
    hs_git_object object;
    if (!hs_git_read(&object, arena, self->repository, id, most, error))
        return hs_fail_in(error, "%s", place);
    if (object.type == HS_GIT_MISSING)
        return hs_fail(error, HS_IO, "cannot read %s: the object %s is missing", place, id) ||
               hs_hint(error, "run `hotset sync --no-push`, which mends the store from the remote");
    if (object.type != type)
        return hs_fail(error, HS_IO, "cannot read %s: %s is not a %s", place, id,
                       hs_git_type_name(type)) ||
               hs_hint(error, MUST_BE_OURS);
    *out = object.bytes;
    return out->data ||
           hs_fail(error, HS_IO, "%s is over the limit for a %s of the store, %zu MiB", place,
                   type == HS_GIT_BLOB ? "file" : hs_git_type_name(type), most / HS_MIB);
}

static bool fail_damaged(const char *place, hs_error *error)
{
    return hs_fail(error, HS_IO, "cannot read %s: it is damaged", place) ||
           hs_hint(error, "see `git fsck`");
}

static bool find_root(const char **out, hs_git_store *self, hs_error *error)
{
    if (self->tip && !self->root) {
        hs_bytes commit;
        if (!read_object(&commit, self->cache, self, self->tip, HS_GIT_COMMIT, self->store.name,
                         error))
            return false;
        hs_text line = hs_text_cut(&commit, '\n');
        if (!hs_text_skip(&line, HS_TEXT("tree ")) || !hs_git_is_id(self->repository, line))
            return fail_damaged(self->store.name, error);
        self->root = hs_text_copy(self->cache, line).data;
    }
    *out = self->root;
    return true;
}

bool hs_git_store_find_id(const char **out, hs_git_store *self, hs_text path, hs_git_type type,
                          hs_error *error)
{
    hs_git_entries parent;
    *out = NULL;
    if (!path.size)
        return find_root(out, self, error);
    if (!hs_git_store_find_tree(&parent, self, hs_text_before_last(path, '/'), error))
        return false;
    hs_text name = hs_text_after_last(path, '/');
    size_t at;
    HS_BISECT(at, 0, parent.count, hs_text_compare(parent.items[at].name, name) < 0);
    if (at == parent.count || !hs_text_equal(parent.items[at].name, name))
        return true;
    const hs_git_entry *entry = &parent.items[at];
    *out = hs_git_spell_id(self->cache, entry->id);
    return (entry->mode != HS_GIT_MODE_SUBMODULE &&
            (entry->mode == HS_GIT_MODE_FOLDER) == (type == HS_GIT_TREE)) ||
           hs_fail(error, HS_IO, "%s:%.*s is not a %s", self->store.name, HS_SHOW(path),
                   type == HS_GIT_TREE ? "folder" : "file");
}

static int name_order(const void *a, const void *b)
{
    return hs_text_compare(((const hs_git_entry *)a)->name, ((const hs_git_entry *)b)->name);
}

static bool read_tree(hs_git_entries *out, hs_git_store *self, const char *id, hs_text path,
                      hs_error *error)
{
    const char *place = hs_format(self->cache, "%s:%.*s", self->store.name, HS_SHOW(path));
    hs_bytes rest;
    if (!read_object(&rest, self->cache, self, id, HS_GIT_TREE, place, error))
        return false;
    for (hs_git_entry entry; hs_git_entry_next(&entry, &rest, self->repository->id_digits);)
        HS_PUSH(self->cache, out, entry);
    HS_SORT(out, name_order);
    return rest.size == 0 || fail_damaged(place, error);
}

bool hs_git_store_find_tree(hs_git_entries *out, hs_git_store *self, hs_text path, hs_error *error)
{
    *out = (hs_git_entries){0};
    if (!self->tip)
        return true;
    uint32_t number = hs_names_find(&self->paths, path);
    if (number != HS_NONE) {
        *out = self->trees.items[number];
        return true;
    }
    const char *id;
    if (!hs_git_store_find_id(&id, self, path, HS_GIT_TREE, error) ||
        (id && !read_tree(out, self, id, path, error)))
        return false;
    hs_names_add_copy(&self->paths, path);
    HS_PUSH(self->cache, &self->trees, *out);
    return true;
}

bool hs_git_store_list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error)
{
    hs_git_entries tree;
    *out = (hs_strings){0};
    if (!hs_git_store_find_tree(&tree, (hs_git_store *)store, hs_text_of(path), error))
        return false;
    /* At the root, a file such as a README is no target. */
    for (size_t i = 0; i < tree.count; i++)
        if (*path || tree.items[i].mode == HS_GIT_MODE_FOLDER)
            HS_PUSH(arena, out, hs_text_copy(arena, tree.items[i].name).data);
    return true;
}

bool hs_git_store_read(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error)
{
    hs_git_store *self = (hs_git_store *)store;
    const char *id;
    *out = (hs_file){.path = hs_format(arena, "%s:%s", store->name, path)};
    return hs_git_store_find_id(&id, self, hs_text_of(path), HS_GIT_BLOB, error) &&
           (!id || read_object(&out->bytes, arena, self, id, HS_GIT_BLOB, out->path, error));
}

bool hs_git_store_stamp(const char **out, hs_store *store, hs_arena *arena, const char *path,
                        hs_error *error)
{
    const char *id;
    if (!hs_git_store_find_id(&id, (hs_git_store *)store, hs_text_of(path), HS_GIT_TREE, error))
        return false;
    *out = id ? hs_format(arena, "%s", id) : "";
    return true;
}
