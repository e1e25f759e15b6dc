#include "store/git_file.h"

#include "base/limits.h"
#include "base/path.h"
#include "store/git/access.h"
#include "store/repository.h"

/* As in git, a colon between braces belongs to the revision: main@{10:30}. The result is at the
 * name's end if there is no other. */
static const char *find_colon(const char *name)
{
    for (size_t depth = 0; *name && (depth || *name != ':'); name++)
        if (*name == '{')
            depth++;
        else if (*name == '}' && depth)
            depth--;
    return name;
}

bool hs_git_file_is_named(const char *name)
{
    const char *colon = find_colon(name);
    /* No path in git starts with a slash. That is a drive's root, or the revision :/text. */
    return *colon && colon[1] != '/' && colon[1] != '\\' && hs_path_root_size(name) == 0;
}

/* Git has one answer for a wrong revision and for a wrong path. */
static bool fail_to_find(hs_repository *repository, const char *name, hs_error *error)
{
    const char *colon = find_colon(name), *path = colon + 1, *ignored;
    const char *revision = hs_format(repository->arena, "%.*s", (int)(colon - name), name);
    if (error->status != HS_BAD_INPUT)
        return false;
    if (*revision && !hs_git_resolve(&ignored, repository, revision, error))
        return hs_repository_resolve(&ignored, repository, revision, error) ||
               hs_fail_in(error, "%s", name);
    hs_error_set(error, HS_BAD_INPUT, "git has no %s in %s", path,
                 *revision ? revision : "the index");
    if (*path == '.' || !*revision)
        return hs_hint(error, "see whether `git show %s` works here", name);
    return hs_hint(error, "the path starts at the top of the repository; %s:./%s starts here",
                   revision, path);
}

bool hs_git_file_read(hs_file *out, hs_arena *arena, const char *name, hs_error *error)
{
    hs_repository *repository;
    hs_git_object object;
    const char *id;
    if (!hs_repository_find(&repository, arena, ".", error))
        return false;
    if (!repository)
        return hs_fail(error, HS_BAD_INPUT, "%s is no file, and this is not in a git repository",
                       name);
    if (!hs_git_resolve(&id, repository, name, error))
        return fail_to_find(repository, name, error);
    if (!hs_git_read(&object, arena, repository, id, HS_MAX_PIPE_BYTES, error))
        return hs_fail_in(error, "%s", name);
    if (object.type == HS_GIT_MISSING)
        return hs_fail(error, HS_BAD_INPUT, "the content of %s is not in this clone", name) ||
               hs_hint(error, "in a partial clone, `git cat-file -s %s` fetches it", name);
    if (object.type != HS_GIT_BLOB)
        return hs_fail(error, HS_BAD_INPUT, "%s is a folder, not a file", name);
    *out = (hs_file){name, object.bytes};
    return object.bytes.data ||
           hs_fail(error, HS_BAD_INPUT, "%s is over the limit for a file from git, %zu MiB", name,
                   HS_MAX_PIPE_BYTES / HS_MIB);
}
