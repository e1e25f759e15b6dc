/* The operations of access.h on objects. What fails the first way is done again by the program. */
#include "base/file.h"
#include "base/path.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/program/program.h"
#include "store/git/program/readers.h"

enum { MOST_NESTED_TAGS = 64 };

static hs_strings list_packs(hs_arena *arena, const hs_repository *repository)
{
    hs_strings names;
    hs_folder_list(&names, arena, hs_path_join(arena, repository->objects, "pack"), &(hs_error){0});
    return names;
}

void hs_git_notice_objects(hs_repository *repository)
{
    hs_git_way *way = repository->way;
    const char *history =
        hs_path_join(repository->arena, repository->objects, HS_GIT_HISTORY_FOLDER);
    const char *link = hs_path_join(repository->arena, history, "info/alternates");
    way->history = hs_file_kind_of(link) == HS_FILE_REGULAR ? history : NULL;
    way->packs = list_packs(repository->arena, repository);
    for (size_t i = 0; i < way->packs.count; i++)
        if (hs_text_ends(hs_text_of(way->packs.items[i]), HS_TEXT(".promisor")))
            repository->is_partial = true;
    hs_git_readers_stop(repository);
}

/* Windows does not remove a pack that libgit2 or git has open. */
void hs_git_remove_history(hs_repository *repository)
{
    hs_arena *scratch = hs_arena_new();
    repository->way->history = NULL;
    hs_git_readers_stop(repository);
    hs_libgit2_close_history(repository);
    hs_file_remove(scratch, hs_path_join(scratch, repository->objects, HS_GIT_HISTORY_FOLDER),
                   &(hs_error){0});
    hs_arena_free(scratch);
}

static bool was_repacked(const hs_repository *repository)
{
    hs_arena *scratch = hs_arena_new();
    hs_strings before = repository->way->packs, now = list_packs(scratch, repository);
    bool differs = before.count != now.count;
    for (size_t i = 0; !differs && i < now.count; i++)
        differs = strcmp(before.items[i], now.items[i]) != 0;
    hs_arena_free(scratch);
    return differs;
}

bool hs_git_read(hs_git_object *out, hs_arena *arena, hs_repository *repository, const char *id,
                 size_t most_bytes, hs_error *error)
{
    *out = (hs_git_object){0};
    if (!hs_git_is_id(repository, hs_text_of(id)))
        return true;
    bool done = repository->way->first->read(out, arena, repository, id, most_bytes, error);
    /* An object that is on its way into a new pack can look missing, or fail to be read. */
    if (done && (out->type != HS_GIT_MISSING || !was_repacked(repository)))
        return true;
    hs_git_object again;
    if (!hs_git_program_operations.read(&again, arena, repository, id, most_bytes,
                                        &(hs_error){0}) ||
        again.type == HS_GIT_MISSING)
        return done || hs_hint(error, "see `git fsck`");
    *out = again;
    return true;
}

bool hs_git_write(const char **out, hs_arena *arena, hs_repository *repository, hs_git_type type,
                  hs_bytes content, hs_error *error)
{
    bool done = repository->way->first->write(out, arena, repository, type, content, error);
    for (unsigned tries = 1; !done && tries < HS_GIT_TRIES; tries++)
        done =
            hs_git_program_operations.write(out, arena, repository, type, content, &(hs_error){0});
    return done;
}

bool hs_git_peel(const char **out, hs_git_type *type, hs_repository *repository, const char *id,
                 hs_error *error)
{
    for (unsigned depth = 0; depth < MOST_NESTED_TAGS; depth++) {
        hs_git_object object;
        if (!hs_git_read(&object, repository->arena, repository, id, 0, error))
            return false;
        *out = id;
        *type = object.type;
        if (object.type != HS_GIT_TAG)
            return true;
        if (!hs_git_read(&object, repository->arena, repository, id, HS_GIT_MAX_COMMIT_BYTES,
                         error))
            return false;
        hs_text target = hs_text_cut(&object.bytes, '\n');
        if (!hs_text_skip(&target, HS_TEXT("object ")) || !hs_git_is_id(repository, target))
            break;
        id = hs_text_copy(repository->arena, target).data;
    }
    return hs_fail(error, HS_IO, "the tag %s is damaged", id) || hs_hint(error, "see `git fsck`");
}
