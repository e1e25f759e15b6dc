/* libgit2 hashes and compresses an object under its database's lock, which is a third of an update
 * for a large app. So each large file gets a thread, and a database handle of its own. */
#include "base/process.h"
#include "store/git/libgit2/handles.h"
#include "store/git/libgit2/libgit2.h"

enum { LARGE_BYTES = 256 * 1024 };

typedef struct task {
    const char *folder;
    hs_bytes content;
    const char **out;
    git_oid id;
    bool is_written;
} task;

static void write_one(void *tasks, size_t index)
{
    task *one = (task *)tasks + index;
    git_odb *objects = NULL;
    one->is_written = git_odb_open(&objects, one->folder) == 0 &&
                      git_odb_write(&one->id, objects, one->content.data, one->content.size,
                                    GIT_OBJECT_BLOB) == 0;
    git_odb_free(objects);
}

void hs_libgit2_write_large_blobs(const char **out, hs_arena *arena, hs_repository *repository,
                                  const hs_bytes *contents, size_t count)
{
    HS_LIST(task) tasks = {0};
    for (size_t i = 0; i < count; i++)
        if (contents[i].size >= LARGE_BYTES)
            HS_PUSH(arena, &tasks, (task){repository->objects, contents[i], &out[i]});
    hs_process_parallel(tasks.count, write_one, tasks.items);
    for (size_t i = 0; i < tasks.count; i++)
        if (tasks.items[i].is_written)
            *tasks.items[i].out = hs_libgit2_spell_id(arena, &tasks.items[i].id);
}
