/* libgit2 compresses with zlib under one lock, which takes a quarter of an update for a large app.
 * So large objects are made here, in parallel. A loose object is only a zlib stream in a file. */
#include "store/blobs.h"

#include "base/buffer.h"
#include "base/compress.h"
#include "base/outputs.h"
#include "base/path.h"
#include "base/process.h"

enum { LARGE_BYTES = 256 * 1024, SNIFFED_BYTES = 8000 };

typedef struct blob {
    hs_arena *arena;
    hs_bytes content;
    git_oid *id;
    bool is_hashed;
    hs_bytes loose; /* the object's file */
} blob;

static void make_loose(blob *one)
{
    hs_buffer plain = {one->arena};
    hs_buffer_format(&plain, "blob %zu%c", one->content.size, '\0');
    hs_buffer_text(&plain, one->content);
    /* Binary content is mostly hashes, which do not compress. */
    bool is_text = !hs_text_has(hs_text_slice(one->content, 0, SNIFFED_BYTES), '\0');
    one->loose = hs_deflate_quickly(one->arena, hs_buffer_view(&plain), is_text);
    hs_arena_release(plain.data, plain.capacity, 1);
}

/* Two tasks for each blob, which take about as long. */
static void pack_or_hash(void *blobs, size_t task)
{
    blob *one = (blob *)blobs + task / 2;
    if (task % 2 == 0)
        make_loose(one);
    else
        one->is_hashed =
            git_odb_hash(one->id, one->content.data, one->content.size, GIT_OBJECT_BLOB) == 0;
}

static bool write_loose(const blob *one, const hs_repository *repository, hs_error *error)
{
    const char *id = hs_git_spell_id(one->arena, one->id);
    const char *path = hs_format(one->arena, "objects/%.2s/%s", id, id + 2);
    return hs_output_write(hs_path_join(one->arena, repository->common, path), one->loose, error);
}

static bool write_all(git_oid *out, hs_arena *scratch, const hs_repository *repository,
                      const hs_bytes *contents, size_t count, hs_error *error)
{
    HS_LIST(blob) large = {0};
    bool *is_written = HS_NEW(scratch, bool, count);
    /* Git can tell a hook to keep its objects in another folder. */
    bool is_usual = !hs_process_variable("GIT_OBJECT_DIRECTORY");
    for (size_t i = 0; is_usual && i < count; i++)
        if (contents[i].size >= LARGE_BYTES)
            HS_PUSH(scratch, &large, (blob){hs_arena_child(scratch), contents[i], &out[i]});
    hs_process_parallel(2 * large.count, pack_or_hash, large.items);
    for (size_t i = 0; i < large.count; i++) {
        const blob *one = &large.items[i];
        bool is_new = one->is_hashed && git_odb_exists(repository->objects, one->id) != 1;
        is_written[one->id - out] = is_new;
        if (is_new && !write_loose(one, repository, error))
            return false;
    }
    /* Writing an object that exists renews its timestamp, so `git gc` keeps it. */
    for (size_t i = 0; i < count; i++)
        if (!is_written[i] && git_odb_write(&out[i], repository->objects, contents[i].data,
                                            contents[i].size, GIT_OBJECT_BLOB) != 0)
            return hs_git_fail(error, "write to", repository->common);
    return true;
}

bool hs_blobs_write(git_oid *out, const hs_repository *repository, const hs_bytes *contents,
                    size_t count, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    bool done = write_all(out, scratch, repository, contents, count, error);
    hs_arena_free(scratch);
    return done;
}
