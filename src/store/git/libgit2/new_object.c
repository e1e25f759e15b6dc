/* libgit2 hashes an object, compresses it with zlib and syncs it twice, one object after another,
 * which is a third of an update for a large app. A loose object is only a zlib stream in a file, so
 * those of a record are made here: with libdeflate, and the large ones side by side. */
#include "store/git/libgit2/new_object.h"

#include "base/compress.h"
#include "base/file.h"
#include "base/outputs.h"
#include "base/task.h"
#include "store/git/libgit2/handles.h"

enum { LARGE_BYTES = 64 * 1024, ALWAYS_DEFLATED_BYTES = 256 * 1024, SNIFFED_BYTES = 8000 };

struct hs_new_object {
    hs_arena *arena;
    hs_repository *repository;
    hs_git_type type;
    hs_bytes content;
    hs_new_object *next;
    hs_task packing, hashing; /* which take about as long */
    git_oid id;
    const char *hidden; /* the file that waits for its name */
    bool is_hashed, is_packed;
};

/* As git does it: read-only, and first under a name that `git gc` clears away after a kill. */
static void pack(void *own)
{
    hs_new_object *one = own;
    hs_arena *scratch = hs_arena_new();
    const char *header =
        hs_format(scratch, "%s %zu", hs_git_type_name(one->type), one->content.size);
    /* A long file that is not text is mostly hashes, and is left for `git gc` to compress. */
    bool shrinks = one->content.size < ALWAYS_DEFLATED_BYTES ||
                   !hs_text_has(hs_text_slice(one->content, 0, SNIFFED_BYTES), '\0');
    hs_texts packed =
        hs_deflate_quickly(scratch, (hs_bytes){header, strlen(header) + 1}, one->content, shrinks);
    one->is_packed = hs_output_create_read_only(one->hidden, &packed, &(hs_error){0});
    hs_arena_free(scratch);
}

static void hash(void *own)
{
    hs_new_object *one = own;
    one->is_hashed =
        git_odb_hash(&one->id, one->content.size ? one->content.data : "", one->content.size,
                     git_object_string2type(hs_git_type_name(one->type))) == 0;
}

/* The link that leads to the expected blob of that very memory, or else the last one. */
static hs_new_object **find(const hs_repository *repository, hs_bytes content)
{
    hs_new_object **link = &repository->way->libgit2->expected;
    while (*link &&
           ((*link)->content.data != content.data || (*link)->content.size != content.size))
        link = &(*link)->next;
    return link;
}

static void stop_expecting(hs_new_object *one)
{
    hs_new_object **link = find(one->repository, one->content);
    if (*link == one)
        *link = one->next;
}

static void give_up(void *own)
{
    hs_new_object *one = own;
    stop_expecting(one);
    hs_task_cancel(&one->hashing);
    hs_task_cancel(&one->packing);
    if (one->is_packed)
        hs_file_remove(one->arena, one->hidden, &(hs_error){0});
    one->is_packed = false;
}

static hs_new_object *make_empty(hs_arena *arena, hs_repository *repository, hs_git_type type,
                                 hs_bytes content)
{
    hs_new_object *one = HS_NEW(arena, hs_new_object, 1);
    *one = (hs_new_object){arena, repository, type, content};
    one->hidden =
        hs_format(arena, "%s/tmp_obj_%s", repository->objects, hs_file_unique_name(arena));
    hs_arena_defer(arena, give_up, one);
    return one;
}

static bool is_stored(const hs_new_object *one)
{
    return git_odb_exists(hs_libgit2_own_objects(one->repository->way->libgit2), &one->id) != 0;
}

bool hs_new_object_expect(hs_arena *arena, hs_repository *repository, hs_bytes content,
                          bool is_likely_new)
{
    hs_new_object **link = find(repository, content);
    if (content.size < LARGE_BYTES || *link)
        return *link != NULL;
    hs_new_object *one = *link = make_empty(arena, repository, HS_GIT_BLOB, content);
    hs_task_start(&one->hashing, hash, one);
    if (is_likely_new)
        hs_task_start(&one->packing, pack, one);
    return true;
}

hs_new_object *hs_new_object_make(const char **id, hs_arena *arena, hs_repository *repository,
                                  hs_git_type type, hs_bytes content)
{
    hs_new_object *expected = *find(repository, content);
    hs_new_object *one = expected ? expected : make_empty(arena, repository, type, content);
    stop_expecting(one);
    if (expected)
        hs_task_wait(&one->hashing);
    else
        hash(one);
    if (!one->is_hashed || is_stored(one)) {
        give_up(one);
        return NULL;
    }
    if (!expected)
        pack(one);
    else if (!one->packing.work)
        hs_task_start(&one->packing, pack, one);
    *id = hs_libgit2_spell_id(arena, &one->id);
    return one;
}

const char *hs_new_object_publish(hs_new_object *one)
{
    const char *id = hs_libgit2_spell_id(one->arena, &one->id);
    const char *folder = hs_format(one->arena, "%s/%.2s", one->repository->objects, id);
    hs_task_wait(&one->packing);
    if (!one->is_packed || !hs_file_move_into(one->arena, one->hidden, folder, id + 2))
        return NULL;
    one->is_packed = false;
    return folder;
}
