/* libgit2 hashes an object and then compresses it with zlib, which is a third of an update for a
 * large app. A loose object is only a zlib stream in a file, so the large ones are made here, with
 * libdeflate and side by side. libgit2 writes any for which that fails, and then says why. */
#include "base/compress.h"
#include "base/file.h"
#include "base/outputs.h"
#include "base/task.h"
#include "store/git/libgit2/handles.h"
#include "store/git/libgit2/libgit2.h"

enum { LARGE_BYTES = 256 * 1024, SNIFFED_BYTES = 8000 };

typedef struct hs_large_blob {
    hs_arena *arena;
    hs_bytes content;
    hs_libgit2 *handles;
    struct hs_large_blob *next;
    hs_task packing, hashing; /* which take about as long */
    git_oid id;
    bool is_hashed;
    hs_texts packed;
} blob;

static void pack(void *own)
{
    blob *one = own;
    const char *header = hs_format(one->arena, "blob %zu", one->content.size);
    /* What is not text is mostly hashes, and is left for `git gc` to compress. */
    bool is_text = !hs_text_has(hs_text_slice(one->content, 0, SNIFFED_BYTES), '\0');
    one->packed = hs_deflate_quickly(one->arena, (hs_bytes){header, strlen(header) + 1},
                                     one->content, is_text);
}

static void hash(void *own)
{
    blob *one = own;
    one->is_hashed =
        git_odb_hash(&one->id, one->content.data, one->content.size, GIT_OBJECT_BLOB) == 0;
}

/* As git does it: read-only, and first under a name that `git gc` clears away after a kill. */
static bool write_loose(const blob *one, const char *objects, const char *id)
{
    const char *folder = hs_format(one->arena, "%s/%.2s", objects, id);
    const char *hidden = hs_format(one->arena, "%s/tmp_obj_%s", objects, id);
    hs_error ignored;
    if (!hs_folder_create(NULL, one->arena, folder, &ignored) ||
        !hs_output_create_read_only(hidden, &one->packed, &ignored))
        return false;
    if (hs_file_move(one->arena, hidden, hs_format(one->arena, "%s/%s", folder, id + 2), &ignored))
        return true;
    hs_file_remove(one->arena, hidden, &ignored);
    return false;
}

/* The link that leads to the blob of that very memory, or else the last one. */
static blob **find(hs_libgit2 *handles, hs_bytes content)
{
    blob **link = &handles->large_blobs;
    while (*link &&
           ((*link)->content.data != content.data || (*link)->content.size != content.size))
        link = &(*link)->next;
    return link;
}

static void stop(void *own)
{
    blob *one = own, **link = find(one->handles, one->content);
    hs_task_wait(&one->hashing);
    hs_task_wait(&one->packing);
    if (*link == one)
        *link = one->next;
}

bool hs_libgit2_start_large_blob(hs_arena *arena, hs_repository *repository, hs_bytes content)
{
    blob **link = find(repository->way->libgit2, content);
    if (content.size < LARGE_BYTES || *link)
        return false;
    blob *one = *link = HS_NEW(arena, blob, 1);
    *one = (blob){hs_arena_child(arena), content, repository->way->libgit2};
    hs_task_start(&one->hashing, hash, one);
    hs_task_start(&one->packing, pack, one);
    hs_arena_defer(arena, stop, one);
    return true;
}

const char *hs_libgit2_finish_large_blob(hs_arena *arena, hs_repository *repository,
                                         hs_bytes content)
{
    hs_libgit2 *handles = repository->way->libgit2;
    git_odb *objects = handles->own_objects ? handles->own_objects : handles->objects;
    blob *one = *find(handles, content);
    if (!one)
        return NULL;
    stop(one);
    const char *id = hs_libgit2_spell_id(arena, &one->id);
    /* libgit2 makes one that is there already young again, which keeps it from `git gc`. */
    bool is_written = one->is_hashed && git_odb_exists(objects, &one->id) == 0 &&
                      write_loose(one, repository->objects, id);
    hs_arena_clear(one->arena);
    return is_written ? id : NULL;
}
