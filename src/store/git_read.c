#include "store/git_read.h"

#include "store/store.h"

void hs_git_store_forget_tip(hs_git_store *self)
{
    for (size_t i = 0; i < self->trees.count; i++)
        git_tree_free(self->trees.items[i]);
    git_commit_free(self->tip);
    self->tip = NULL;
    self->trees.count = 0;
    self->paths = (hs_names){.arena = self->store.arena};
}

bool hs_git_store_refresh(hs_git_store *self, hs_error *error)
{
    git_oid id;
    hs_git_store_forget_tip(self);
    int code = git_reference_name_to_id(&id, self->repository->git, self->store.name);
    if (code == GIT_ENOTFOUND ||
        (code == 0 && git_commit_lookup(&self->tip, self->repository->git, &id) == 0))
        return true;
    hs_error_set(error, HS_IO, "cannot read %s: %s", self->store.name, hs_git_cause());
    return hs_hint(error, "it must name a commit that hotset wrote; see `git fsck`");
}

static bool fail_to_read(const hs_git_store *self, int code, hs_text path, hs_error *error)
{
    hs_error_set(error, HS_IO, "cannot read %s:%.*s: %s", self->store.name, HS_SHOW(path),
                 hs_git_cause());
    if (code != GIT_ENOTFOUND)
        return false;
    return hs_hint(error, "in a partial clone, run `git fetch --refetch --no-filter REMOTE "
                          "" HS_STORE_REF "`; else see `git fsck`");
}

bool hs_git_store_find_id(const git_oid **out, hs_git_store *self, hs_text path, git_object_t type,
                          hs_error *error)
{
    const git_tree *parent = NULL;
    *out = NULL;
    if (!hs_git_store_find_tree(&parent, self, hs_text_before_last(path, '/'), error))
        return false;
    hs_text name = hs_text_copy(self->store.arena, hs_text_after_last(path, '/'));
    const git_tree_entry *entry = parent ? git_tree_entry_byname(parent, name.data) : NULL;
    if (!entry)
        return true;
    *out = git_tree_entry_id(entry);
    return git_tree_entry_type(entry) == type ||
           hs_fail(error, HS_IO, "%s:%.*s is not a %s", self->store.name, HS_SHOW(path),
                   type == GIT_OBJECT_TREE ? "folder" : "file");
}

bool hs_git_store_find_tree(const git_tree **out, hs_git_store *self, hs_text path, hs_error *error)
{
    uint32_t number = hs_names_find(&self->paths, path);
    if (number == HS_NONE) {
        const git_oid *id = self->tip ? git_commit_tree_id(self->tip) : NULL;
        git_tree *tree = NULL;
        if (path.size && !hs_git_store_find_id(&id, self, path, GIT_OBJECT_TREE, error))
            return false;
        int code = id ? git_tree_lookup(&tree, self->repository->git, id) : 0;
        if (code != 0)
            return fail_to_read(self, code, path, error);
        number = hs_names_add_copy(&self->paths, path);
        HS_PUSH(self->store.arena, &self->trees, tree);
    }
    *out = self->trees.items[number];
    return true;
}

bool hs_git_store_list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error)
{
    const git_tree *tree;
    *out = (hs_strings){0};
    if (!hs_git_store_find_tree(&tree, (hs_git_store *)store, hs_text_of(path), error))
        return false;
    for (size_t i = 0; tree && i < git_tree_entrycount(tree); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex(tree, i);
        /* At the root, a file such as a README is no target. */
        if (*path || git_tree_entry_type(entry) == GIT_OBJECT_TREE)
            HS_PUSH(arena, out, hs_text_copy(arena, hs_text_of(git_tree_entry_name(entry))).data);
    }
    return true;
}

static void free_object(void *object)
{
    git_odb_object_free(object);
}

bool hs_git_store_read(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error)
{
    hs_git_store *self = (hs_git_store *)store;
    const git_oid *id;
    *out = (hs_file){.path = hs_format(arena, "%s:%s", store->name, path)};
    if (!hs_git_store_find_id(&id, self, hs_text_of(path), GIT_OBJECT_BLOB, error))
        return false;
    if (!id)
        return true;
    size_t size;
    git_object_t type;
    git_odb_object *blob;
    int code = git_odb_read_header(&size, &type, self->repository->objects, id);
    if (code == 0 && size > HS_MAX_STORE_FILE_BYTES)
        return hs_fail(error, HS_IO, "%s is over the limit for a file of the store, %zu MiB",
                       out->path, HS_MAX_STORE_FILE_BYTES / HS_MIB);
    if (code != 0 || (code = git_odb_read(&blob, self->repository->objects, id)) != 0)
        return fail_to_read(self, code, hs_text_of(path), error);
    hs_arena_defer(arena, free_object, blob);
    size = git_odb_object_size(blob);
    out->bytes = (hs_bytes){size ? git_odb_object_data(blob) : "", size};
    return true;
}

bool hs_git_store_stamp(const char **out, hs_store *store, hs_arena *arena, const char *path,
                        hs_error *error)
{
    const git_oid *id;
    if (!hs_git_store_find_id(&id, (hs_git_store *)store, hs_text_of(path), GIT_OBJECT_TREE, error))
        return false;
    *out = id ? hs_git_spell_id(arena, id) : "";
    return true;
}
