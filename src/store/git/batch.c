#include "store/git/batch.h"

#include "base/file.h"
#include "base/names.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/libgit2/new_object.h"

typedef struct hs_git_waiting {
    hs_new_object *object;
    hs_git_type type;
    hs_bytes content;
} waiting;

static bool can_write_loose(const hs_repository *repository)
{
    return repository->way->first == &hs_libgit2_operations;
}

void hs_git_expect_blob(hs_arena *arena, hs_repository *repository, hs_bytes content)
{
    if (can_write_loose(repository))
        hs_new_object_expect(arena, repository, content, true);
}

bool hs_git_batch_add(const char **out, hs_git_batch *batch, hs_git_type type, hs_bytes content,
                      hs_error *error)
{
    hs_new_object *object =
        can_write_loose(batch->repository)
            ? hs_new_object_make(out, batch->arena, batch->repository, type, content)
            : NULL;
    if (!object)
        return hs_git_write(out, batch->arena, batch->repository, type, content, error);
    HS_PUSH(batch->arena, &batch->waiting, (waiting){object, type, content});
    return true;
}

/* The first of the blobs that has the content of that one. A record has several empty files. */
static size_t find_first_like(const hs_bytes *contents, size_t index)
{
    size_t first = 0;
    while (!hs_text_equal(contents[first], contents[index]))
        first++;
    return first;
}

/* Those that keep the processor busy come last, so that the others wait for the disk meanwhile. */
bool hs_git_batch_add_blobs(const char **out, hs_git_batch *batch, const hs_bytes *contents,
                            size_t count, hs_error *error)
{
    bool *is_busy = HS_NEW(batch->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        is_busy[i] = can_write_loose(batch->repository) &&
                     hs_new_object_expect(batch->arena, batch->repository, contents[i], false);
    for (size_t i = 0; i < count; i++) {
        if (is_busy[i])
            continue;
        size_t first = find_first_like(contents, i);
        if (first < i)
            out[i] = out[first];
        else if (!hs_git_batch_add(&out[i], batch, HS_GIT_BLOB, contents[i], error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (is_busy[i] && !hs_git_batch_add(&out[i], batch, HS_GIT_BLOB, contents[i], error))
            return false;
    return true;
}

/* With all the names given first, the first folder's sync does most of the work for the rest. */
bool hs_git_batch_finish(hs_git_batch *batch, hs_error *error)
{
    hs_names folders = {batch->arena};
    bool done = true;
    for (size_t i = 0; done && i < batch->waiting.count; i++) {
        const waiting *one = &batch->waiting.items[i];
        const char *folder = hs_new_object_publish(one->object), *id;
        if (folder)
            hs_names_add(&folders, hs_text_of(folder));
        else
            done =
                hs_git_write(&id, batch->arena, batch->repository, one->type, one->content, error);
    }
    for (size_t i = 0; i < folders.texts.count; i++)
        hs_folder_sync(folders.texts.items[i].data);
    batch->waiting.count = 0;
    return done;
}
