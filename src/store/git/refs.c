/* The operations of access.h on refs and revisions. */
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/sort.h"
#include "store/git/program/program.h"

/* Git holds a ref's lock for an instant, so one that outlasts all these waits is stale. */
enum { LOCK_WAITS = 10, LOCK_WAIT_MILLISECONDS = 200 };

static const hs_git_operations *const program = &hs_git_program_operations;

/* Does an operation the first way. If that fails, the program tries: unlike libgit2, it copes with
 * the files that `git gc` moves and removes meanwhile. If both fail, the first error stands. */
#define EITHER_WAY(repository, error, operation, ...)                                              \
    ((repository)->way->first->operation(__VA_ARGS__, error) ||                                    \
     ((repository)->way->first != program && program->operation(__VA_ARGS__, &(hs_error){0})))

bool hs_git_resolve(const char **out, hs_repository *repository, const char *revision,
                    hs_error *error)
{
    /* libgit2 lacks some of the syntax beyond names and ids, and reads some of it otherwise. */
    if (repository->way->first != program && strpbrk(revision, "~^@:")) {
        if (program->resolve(out, repository, revision, error))
            return true;
        return error->status != HS_BAD_INPUT &&
               repository->way->first->resolve(out, repository, revision, error);
    }
    return EITHER_WAY(repository, error, resolve, out, repository, revision);
}

bool hs_git_read_ref(const char **out, hs_repository *repository, const char *name, hs_error *error)
{
    return EITHER_WAY(repository, error, read_ref, out, repository, name);
}

static const char *in_common(const hs_repository *repository, const char *path)
{
    return hs_path_join(repository->arena, repository->common, path);
}

static bool has_reftable(const hs_repository *repository)
{
    return hs_file_kind_of(in_common(repository, "reftable")) == HS_FILE_FOLDER;
}

/* Git syncs no folder, and libgit2 not the parent of a new one. */
static void sync_ref_folders(const hs_repository *repository, const char *name)
{
    const char *folder = has_reftable(repository) ? "reftable" : name;
    for (; strcmp(folder, ".") != 0; folder = hs_path_folder(repository->arena, folder))
        if (hs_file_kind_of(in_common(repository, folder)) == HS_FILE_FOLDER)
            hs_folder_sync(in_common(repository, folder));
}

static bool is_same(const char *id, const char *other)
{
    return id && other ? strcmp(id, other) == 0 : id == other;
}

static bool swap_patiently(bool *is_outdated, hs_repository *repository, const char *name,
                           const char *expected, const char *id, hs_error *error)
{
    const char *lock = hs_format(repository->arena, "%s/%s.lock", repository->common,
                                 has_reftable(repository) ? "reftable/tables.list" : name);
    const hs_git_operations *way = repository->way->first;
    hs_error later, *cause = error;
    for (unsigned waits = 0, failures = 0; failures < HS_GIT_TRIES; cause = &later) {
        if (way->swap_ref(is_outdated, repository, name, expected, id, cause))
            return true;
        bool is_locked = hs_file_kind_of(lock) != HS_FILE_MISSING;
        const char *now;
        if (!hs_git_read_ref(&now, repository, name, &later))
            return false;
        /* A try also fails when it has moved the ref and cannot sync its folder. */
        if (is_same(now, id))
            hs_warn("%s; it has moved, and a power cut may undo that", error->message);
        *is_outdated = !is_same(now, id) && !is_same(now, expected);
        if (*is_outdated || is_same(now, id))
            return true;
        if (is_locked && ++waits > LOCK_WAITS)
            return hs_fail(error, HS_IO, "cannot write %s: it is locked", name) ||
                   hs_hint(error, "if no git or hotset is running, remove the stale lock %s", lock);
        if (is_locked)
            hs_process_sleep(LOCK_WAIT_MILLISECONDS);
        else
            way = ++failures % 2 ? program : repository->way->first;
    }
    return false;
}

bool hs_git_swap_ref(bool *is_outdated, hs_repository *repository, const char *name,
                     const char *expected, const char *id, hs_error *error)
{
    /* The objects may be in new folders, which must be on the disk before the ref is. */
    hs_folder_sync(repository->objects);
    if (!swap_patiently(is_outdated, repository, name, expected, id, error))
        return false;
    if (!*is_outdated)
        sync_ref_folders(repository, name);
    return true;
}

bool hs_git_delete_ref(hs_repository *repository, const char *name, hs_error *error)
{
    return EITHER_WAY(repository, error, delete_ref, repository, name);
}

static int ref_order(const void *a, const void *b)
{
    return strcmp(((const hs_git_ref *)a)->name, ((const hs_git_ref *)b)->name);
}

bool hs_git_list_refs(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                      hs_error *error)
{
    hs_git_refs named;
    if (!EITHER_WAY(repository, error, list_refs, &named, repository, patterns))
        return false;
    HS_SORT(&named, ref_order);
    for (size_t i = 0; i < named.count; i++) {
        hs_git_ref ref = named.items[i];
        hs_git_type type;
        if (!hs_git_ref_matches(ref.name, patterns))
            continue;
        if (!hs_git_peel(&ref.commit, &type, repository, ref.commit, error))
            return hs_fail_in(error, "%s", ref.name);
        if (type == HS_GIT_MISSING)
            return hs_fail(error, HS_IO, "cannot read %s: the object %s is missing", ref.name,
                           ref.commit) ||
                   hs_hint(error, "see `git fsck`");
        if (type == HS_GIT_COMMIT)
            HS_PUSH(repository->arena, out, ref);
    }
    return true;
}

bool hs_git_list_detached_heads(hs_git_refs *out, hs_repository *repository, hs_error *error)
{
    hs_git_refs heads;
    if (!EITHER_WAY(repository, error, list_detached_heads, &heads, repository))
        return false;
    for (size_t i = 0; i < heads.count; i++)
        HS_PUSH(repository->arena, out, heads.items[i]);
    return true;
}

bool hs_git_find_branch(const char **out, hs_repository *repository, hs_error *error)
{
    return EITHER_WAY(repository, error, find_branch, out, repository);
}

bool hs_git_list_moves(hs_git_moves *out, hs_repository *repository, size_t most, hs_error *error)
{
    return EITHER_WAY(repository, error, list_moves, out, repository, most);
}
