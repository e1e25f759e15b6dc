#include "store/git_write.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "store/blobs.h"

/* Git holds a ref's lock for an instant, so one that outlasts all these waits is stale. */
enum { LOCK_WAITS = 40, LOCK_WAIT_MILLISECONDS = 50 };

/* libgit2 syncs the folder that it writes a file to. If that folder is new, its parent needs a sync
 * too. */
static void sync_folder(const hs_git_store *self, const char *name)
{
    hs_folder_sync(hs_path_join(self->store.arena, self->repository->common, name));
}

bool hs_git_store_move(bool *is_outdated, hs_git_store *self, const git_oid *commit,
                       hs_error *error)
{
    static const git_oid unborn;
    const char *ref = self->store.name;
    int code = GIT_ELOCKED;
    sync_folder(self, "objects");
    for (unsigned wait = 0; code == GIT_ELOCKED && wait <= LOCK_WAITS; wait++) {
        git_reference *moved = NULL;
        if (wait)
            hs_process_sleep(LOCK_WAIT_MILLISECONDS);
        code = git_reference_create_matching(&moved, self->repository->git, ref, commit, 1,
                                             self->tip ? git_commit_id(self->tip) : &unborn, NULL);
        git_reference_free(moved);
    }
    if (code == GIT_ELOCKED) {
        hs_error_set(error, HS_IO, "cannot write %s: it is locked", ref);
        return hs_hint(error, "if no git or hotset is running, remove the stale lock %s.lock",
                       hs_path_join(self->store.arena, self->repository->common, ref));
    }
    *is_outdated = code == GIT_EMODIFIED || code == GIT_ENOTFOUND;
    if (*is_outdated)
        return hs_git_store_refresh(self, error);
    if (code != 0)
        hs_error_set(error, HS_IO, "cannot write %s: %s", ref, hs_git_cause());
    /* libgit2 also fails when it has moved the ref and cannot sync its folder. */
    hs_error late;
    bool has_moved = hs_git_store_refresh(self, &late) && self->tip &&
                     git_oid_equal(git_commit_id(self->tip), commit);
    if (code != 0 && has_moved)
        hs_warn("%s; it has moved, and a power cut may undo that", error->message);
    sync_folder(self, "refs");
    return code == 0 || has_moved;
}

static bool commit_tree(bool *is_outdated, hs_git_store *self, const git_oid *tree,
                        const git_commit *parent, const char *summary, hs_error *error)
{
    git_repository *git = self->repository->git;
    const char *message = hs_format(self->store.arena, "%s\n", summary);
    git_signature *author = NULL;
    git_tree *root = NULL;
    git_oid commit;
    bool done = (git_signature_now(&author, "hotset", "hotset@invalid") == 0 &&
                 git_tree_lookup(&root, git, tree) == 0 &&
                 git_commit_create_v(&commit, git, NULL, author, author, NULL, message, root,
                                     parent ? 1 : 0, parent) == 0) ||
                hs_git_fail(error, "write", self->store.name);
    git_tree_free(root);
    git_signature_free(author);
    return done && hs_git_store_move(is_outdated, self, &commit, error);
}

static bool put_file(git_treebuilder *folder, const char *name, const git_oid *id)
{
    return git_treebuilder_insert(NULL, folder, name, id, GIT_FILEMODE_BLOB) == 0;
}

static bool take_out(git_treebuilder *folder, const char *name)
{
    return !git_treebuilder_get(folder, name) || git_treebuilder_remove(folder, name) == 0;
}

/* Git keeps no empty folder. */
static bool put_folder(git_treebuilder *folder, const char *name, git_treebuilder *child)
{
    git_oid id;
    if (git_treebuilder_entrycount(child) == 0)
        return take_out(folder, name);
    return git_treebuilder_write(&id, child) == 0 &&
           git_treebuilder_insert(NULL, folder, name, &id, GIT_FILEMODE_TREE) == 0;
}

static bool put_files(git_treebuilder *folder, const hs_git_store *self, const char *name,
                      const hs_edit *edit, const git_oid *ids)
{
    git_treebuilder *child = NULL;
    bool done = git_treebuilder_new(&child, self->repository->git, NULL) == 0;
    for (size_t i = 0; done && i < edit->count; i++)
        done = put_file(child, edit->names[i], &ids[i]);
    done = done && put_folder(folder, name, child);
    git_treebuilder_free(child);
    return done;
}

static bool put_edit(git_treebuilder *folder, hs_git_store *self, const hs_edit *edit,
                     hs_error *error)
{
    const char *name = hs_path_name(edit->path);
    const git_oid *copied;
    size_t count = edit->kind == HS_EDIT_FILE ? 1 : edit->count;
    git_oid *ids = HS_NEW(self->store.arena, git_oid, count);
    if (!hs_blobs_write(ids, self->repository, edit->contents, count, error))
        return false;
    bool done = false;
    switch (edit->kind) {
    case HS_EDIT_FILE:
        done = put_file(folder, name, ids);
        break;
    case HS_EDIT_FOLDER:
        done = put_files(folder, self, name, edit, ids);
        break;
    case HS_EDIT_COPY:
        if (!hs_git_store_find_id(&copied, (hs_git_store *)edit->source, hs_text_of(edit->path),
                                  GIT_OBJECT_TREE, error))
            return false;
        done = git_treebuilder_insert(NULL, folder, name, copied, GIT_FILEMODE_TREE) == 0;
        break;
    case HS_EDIT_REMOVE:
        done = take_out(folder, name);
        break;
    }
    return done || hs_git_fail(error, "write", self->store.name);
}

/* Builds the folder at `path` with the edits applied. The edits are sorted and all below `path`.
 * The caller frees *out. */
static bool edit_folder(git_treebuilder **out, hs_git_store *self, hs_text path,
                        const hs_edit *edits, size_t count, hs_error *error)
{
    const git_tree *old;
    if (!hs_git_store_find_tree(&old, self, path, error))
        return false;
    if (git_treebuilder_new(out, self->repository->git, old) != 0)
        return hs_git_fail(error, "write", self->store.name);
    size_t start = path.size ? path.size + 1 : 0;
    bool done = true;
    for (size_t i = 0, end = 1; done && i < count; i = end++) {
        hs_text child = {edits[i].path, start + strcspn(edits[i].path + start, "/")};
        if (edits[i].path[child.size] == '\0') {
            done = put_edit(*out, self, &edits[i], error);
            continue;
        }
        while (end < count && strncmp(edits[end].path, child.data, child.size + 1) == 0)
            end++;
        const char *name = hs_text_copy(self->store.arena, hs_text_from(child, start)).data;
        git_treebuilder *edited = NULL;
        done = edit_folder(&edited, self, child, edits + i, end - i, error) &&
               (put_folder(*out, name, edited) || hs_git_fail(error, "write", self->store.name));
        git_treebuilder_free(edited);
    }
    return done;
}

static int path_order(const void *a, const void *b)
{
    return strcmp(((const hs_edit *)a)->path, ((const hs_edit *)b)->path);
}

bool hs_git_store_apply(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                        hs_error *error)
{
    hs_git_store *self = (hs_git_store *)store;
    /* Earlier commits would keep what is removed for ever, so a removal starts a new history. */
    const git_commit *parent = self->tip;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].kind == HS_EDIT_REMOVE && !self->keeps_history)
            parent = NULL;
    HS_SORT(edits, path_order);
    git_treebuilder *root = NULL;
    git_oid tree;
    bool done =
        edit_folder(&root, self, HS_TEXT(""), edits->items, edits->count, error) &&
        (git_treebuilder_write(&tree, root) == 0 || hs_git_fail(error, "write", store->name));
    git_treebuilder_free(root);
    *is_outdated = false;
    return done && ((self->tip && git_oid_equal(&tree, git_commit_tree_id(self->tip))) ||
                    commit_tree(is_outdated, self, &tree, parent, summary, error));
}
