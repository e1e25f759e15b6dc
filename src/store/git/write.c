#include "store/git/write.h"

#include <time.h>

#include "base/buffer.h"
#include "base/sort.h"

typedef struct writer {
    hs_arena *arena;
    hs_git_store *store;
    hs_git_batch *batch;
} writer;

bool hs_git_store_move(bool *is_outdated, hs_git_store *self, const char *commit, hs_error *error)
{
    if (!hs_git_swap_ref(is_outdated, self->repository, self->store.name, self->tip, commit, error))
        return false;
    if (*is_outdated)
        return hs_git_store_refresh(self, error);
    hs_git_store_set_tip(self, commit);
    return true;
}

bool hs_git_store_commit(bool *is_outdated, hs_git_store *self, hs_git_batch *batch,
                         const char *tree, const char *parent, const char *summary, hs_error *error)
{
    hs_buffer text = {self->store.arena};
    const char *author =
        hs_format(text.arena, "hotset <hotset@invalid> %lld +0000", (long long)time(NULL));
    hs_buffer_format(&text, "tree %s\n", tree);
    if (parent)
        hs_buffer_format(&text, "parent %s\n", parent);
    hs_buffer_format(&text, "author %s\ncommitter %s\n\n%s\n", author, author, summary);
    const char *commit;
    return hs_git_batch_add(&commit, batch, HS_GIT_COMMIT, hs_buffer_view(&text), error) &&
           hs_git_batch_finish(batch, error) &&
           hs_git_store_move(is_outdated, self, hs_format(text.arena, "%s", commit), error);
}

static bool write_object(hs_bytes *out, const writer *job, hs_git_type type, hs_bytes content,
                         hs_error *error)
{
    const char *id;
    if (!hs_git_batch_add(&id, job->batch, type, content, error))
        return false;
    *out = hs_git_pack_id(job->arena, id);
    return true;
}

/* Git keeps no empty folder, so that gets no id. */
static bool write_folder(hs_bytes *out, const writer *job, hs_git_entries *entries, hs_error *error)
{
    return entries->count == 0 ||
           write_object(out, job, HS_GIT_TREE, hs_git_encode_tree(job->arena, entries), error);
}

static bool write_files(hs_bytes *out, const writer *job, const hs_edit *edit, hs_error *error)
{
    hs_git_entries files = {0};
    const char **ids = HS_NEW(job->arena, const char *, edit->count);
    if (!hs_git_batch_add_blobs(ids, job->batch, edit->contents, edit->count, error))
        return false;
    for (size_t i = 0; i < edit->count; i++)
        HS_PUSH(job->arena, &files,
                (hs_git_entry){HS_GIT_MODE_FILE, hs_text_of(edit->names[i]),
                               hs_git_pack_id(job->arena, ids[i])});
    return write_folder(out, job, &files, error);
}

/* `out` is a folder's entry with no id, which is how a removal leaves it. */
static bool write_edit(hs_git_entry *out, const writer *job, const hs_edit *edit, hs_error *error)
{
    const char *copied;
    switch (edit->kind) {
    case HS_EDIT_FILE:
        out->mode = HS_GIT_MODE_FILE;
        return write_object(&out->id, job, HS_GIT_BLOB, edit->contents[0], error);
    case HS_EDIT_FOLDER:
        return write_files(&out->id, job, edit, error);
    case HS_EDIT_COPY:
        if (!hs_git_store_find_id(&copied, (hs_git_store *)edit->source, hs_text_of(edit->path),
                                  HS_GIT_TREE, error))
            return false;
        out->id = hs_git_pack_id(job->arena, copied ? copied : "");
        break;
    case HS_EDIT_REMOVE:
        break;
    }
    return true;
}

/* Lists the folder at `path` with the edits applied. The edits are sorted and all below `path`. */
static bool edit_folder(hs_git_entries *out, const writer *job, hs_text path, const hs_edit *edits,
                        size_t count, hs_error *error)
{
    hs_git_entries old;
    hs_names edited = {job->arena};
    size_t start = path.size ? path.size + 1 : 0;
    if (!hs_git_store_find_tree(&old, job->store, path, error))
        return false;
    for (size_t i = 0, end = 1; i < count; i = end++) {
        hs_text child = {edits[i].path, start + strcspn(edits[i].path + start, "/")};
        hs_git_entry entry = {HS_GIT_MODE_FOLDER, hs_text_from(child, start)};
        hs_git_entries inside = {0};
        bool is_whole = edits[i].path[child.size] == '\0';
        while (!is_whole && end < count && !strncmp(edits[end].path, child.data, child.size + 1))
            end++;
        if (is_whole ? !write_edit(&entry, job, &edits[i], error)
                     : !edit_folder(&inside, job, child, edits + i, end - i, error) ||
                           !write_folder(&entry.id, job, &inside, error))
            return false;
        hs_names_add(&edited, entry.name);
        if (entry.id.size)
            HS_PUSH(job->arena, out, entry);
    }
    for (size_t i = 0; i < old.count; i++)
        if (hs_names_find(&edited, old.items[i].name) == HS_NONE)
            HS_PUSH(job->arena, out, old.items[i]);
    return true;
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
    const char *parent = self->tip, *before, *after;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].kind == HS_EDIT_REMOVE && !self->keeps_history)
            parent = NULL;
    HS_SORT(edits, path_order);
    hs_git_batch batch = {hs_arena_new(), self->repository};
    writer job = {batch.arena, self, &batch};
    hs_git_entries root = {0};
    *is_outdated = false;
    bool done =
        hs_git_store_find_id(&before, self, HS_TEXT(""), HS_GIT_TREE, error) &&
        edit_folder(&root, &job, HS_TEXT(""), edits->items, edits->count, error) &&
        hs_git_batch_add(&after, &batch, HS_GIT_TREE, hs_git_encode_tree(job.arena, &root),
                         error) &&
        (before && strcmp(before, after) == 0
             ? hs_git_batch_finish(&batch, error)
             : hs_git_store_commit(is_outdated, self, &batch, after, parent, summary, error));
    hs_arena_free(job.arena);
    return done;
}
