/* libgit2 hashes an object and then compresses it with zlib, which is a third of an update for a
 * large app. A loose object is only a zlib stream in a file, so the large ones are made here, with
 * libdeflate and side by side. libgit2 writes any for which that fails, and then says why. */
#include "base/compress.h"
#include "base/file.h"
#include "base/outputs.h"
#include "base/process.h"
#include "base/sort.h"
#include "store/git/libgit2/handles.h"
#include "store/git/libgit2/libgit2.h"

enum { SNIFFED_BYTES = 8000 };

typedef struct blob {
    hs_arena *arena;
    hs_bytes content;
    const char **out;
    hs_task packing, hashing; /* which take about as long */
    git_oid id;
    bool is_hashed;
    hs_texts packed;
} blob;

struct hs_large_blobs {
    hs_arena *arena;
    HS_LIST(blob) all;
};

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

static int smallest_first(const void *a, const void *b)
{
    return HS_ORDER(((const blob *)a)->content.size, ((const blob *)b)->content.size);
}

hs_large_blobs *hs_libgit2_start_large_blobs(const char **out, const hs_bytes *contents,
                                             size_t count)
{
    hs_arena *scratch = hs_arena_new();
    hs_large_blobs *large = HS_NEW(scratch, hs_large_blobs, 1);
    large->arena = scratch;
    for (size_t i = 0; i < count; i++)
        if (contents[i].size >= HS_LARGE_BLOB_BYTES)
            HS_PUSH(scratch, &large->all, (blob){hs_arena_child(scratch), contents[i], &out[i]});
    HS_SORT(&large->all, smallest_first);
    for (size_t i = large->all.count; i-- > 0;) {
        blob *one = &large->all.items[i];
        hs_task_start(&one->hashing, hash, one);
        hs_task_start(&one->packing, pack, one);
    }
    return large;
}

void hs_libgit2_finish_large_blobs(hs_large_blobs *large, hs_arena *arena,
                                   hs_repository *repository)
{
    const hs_libgit2 *handles = repository->way->libgit2;
    git_odb *objects = handles->own_objects ? handles->own_objects : handles->objects;
    for (size_t i = 0; i < large->all.count; i++) {
        blob *one = &large->all.items[i];
        hs_task_wait(&one->hashing);
        hs_task_wait(&one->packing);
        const char *id = hs_libgit2_spell_id(arena, &one->id);
        /* libgit2 makes one that is there already young again, which keeps it from `git gc`. */
        if (one->is_hashed && git_odb_exists(objects, &one->id) == 0 &&
            write_loose(one, repository->objects, id))
            *one->out = id;
    }
    hs_arena_free(large->arena);
}
