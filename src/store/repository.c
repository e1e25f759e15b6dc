#include "store/repository.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "store/allocator.h"
#include "store/libgit.h"
#include "store/loose.h"

enum { SHA1_DIGITS = 40, SHA256_DIGITS = 64 };

#define WITHOUT_GIT "keep the records in a folder, with --store DIR --revision NAME"

bool hs_repository_is_id(const char *name)
{
    size_t size = strspn(name, "0123456789abcdef");
    return name[size] == '\0' && (size == SHA1_DIGITS || size == SHA256_DIGITS);
}

static void stop_libgit2(void *unused)
{
    (void)unused;
    git_libgit2_shutdown();
}

static bool start_libgit2(hs_arena *arena, hs_error *error)
{
    /* None of these changes how objects and refs are kept. */
    static const char *extensions[] = {"partialclone", "preciousobjects", "relativeworktrees",
                                       "worktreeconfig"};
    int users = hs_git_set_allocator() == 0 ? git_libgit2_init() : -1;
    if (users < 0)
        return hs_git_fail(error, "start", "libgit2");
    hs_arena_defer(arena, stop_libgit2, NULL);
    /* zlib's checksum finds damage already, and git itself does not hash what it reads. */
    return users > 1 ||
           (git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, HS_COUNT(extensions)) == 0 &&
            git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1) == 0 &&
            git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0) == 0) ||
           hs_git_fail(error, "set up", "libgit2");
}

static int open_repository(git_repository **out, const char *folder)
{
    const char *named = hs_process_variable("GIT_DIR");
    const char *crossing = hs_process_variable("GIT_DISCOVERY_ACROSS_FILESYSTEM");
    int crosses = 0;
    if (crossing && git_config_parse_bool(&crosses, crossing) != 0)
        return GIT_ERROR;
    if (!named)
        return git_repository_open_ext(out, folder, crosses ? GIT_REPOSITORY_OPEN_CROSS_FS : 0,
                                       hs_process_variable("GIT_CEILING_DIRECTORIES"));
    /* GIT_NAMESPACE is for a server. libgit2 would hide every ref behind it, the store's too. */
    if (git_repository_open_ext(out, NULL, GIT_REPOSITORY_OPEN_FROM_ENV, NULL) == 0)
        return git_repository_set_namespace(*out, NULL);
    /* libgit2 1.5 gives up on GIT_WORK_TREE and on a split index, and we need neither. */
    return git_repository_open_ext(out, named, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
}

static bool is_foreign(int code)
{
    return code == GIT_EOWNER || strstr(hs_git_cause(), "safe.directory");
}

static bool fail_to_open(int code, const char *folder, hs_error *error)
{
    const char *cause = hs_git_cause(), *reason = cause;
    if (is_foreign(code))
        reason = "it belongs to another user";
    else if (strstr(cause, "objectformat") || strstr(cause, "object format"))
        reason = "it uses SHA-256, which libgit2 does not read";
    else if (strstr(cause, "refstorage"))
        reason = "it keeps its refs in a reftable, which libgit2 does not read";
    hs_error_set(error, HS_IO, "cannot open the git repository around %s: %s", folder, reason);
    if (reason != cause)
        hs_error_set_detail(error, "%s", cause);
    if (is_foreign(code))
        return hs_hint(error, "if you trust it, run `git config --global --add safe.directory "
                              "PATH` with its own path, not `*`; or " WITHOUT_GIT);
    return hs_hint(error, WITHOUT_GIT);
}

static void close_repository(void *resource)
{
    hs_repository *repository = resource;
    git_odb_free(repository->objects);
    git_repository_free(repository->git);
}

bool hs_repository_find(hs_repository **out, hs_arena *arena, const char *folder, hs_error *error)
{
    hs_repository *found = HS_NEW(arena, hs_repository, 1);
    *found = (hs_repository){.arena = arena, .folder = folder};
    *out = NULL;
    if (!start_libgit2(arena, error))
        return false;
    hs_arena_defer(arena, close_repository, found);
    int code = open_repository(&found->git, folder);
    if (code == GIT_ENOTFOUND && !is_foreign(code) && !hs_process_variable("GIT_DIR"))
        return true;
    if (code != 0 || (code = git_repository_odb(&found->objects, found->git)) != 0)
        return fail_to_open(code, hs_path_resolve(arena, folder), error);
    found->common = git_repository_commondir(found->git);
    if (hs_git_add_loose_reader(found) != 0)
        return hs_git_fail(error, "set up", "libgit2");
    /* libgit2 1.5 looks in the wrong folder from a linked work tree. */
    found->is_shallow =
        hs_file_kind_of(hs_path_join(arena, found->common, "shallow")) == HS_FILE_REGULAR;
    *out = found;
    return true;
}

bool hs_repository_is_unborn(hs_repository *repository)
{
    return git_repository_head_unborn(repository->git) == 1;
}

bool hs_repository_is_shallow(const hs_repository *repository)
{
    return repository->is_shallow;
}

static bool is_damage(int code)
{
    const git_error *last = git_error_last();
    return code == GIT_ERROR && last && last->klass != GIT_ERROR_INVALID &&
           last->klass != GIT_ERROR_REGEX;
}

static bool fail_to_resolve(hs_repository *repository, int code, const char *revision,
                            hs_error *error)
{
    if (is_damage(code))
        return hs_git_fail(error, "read", revision) || hs_hint(error, "see `git fsck`");
    hs_error_set(error, HS_BAD_INPUT, "\"%s\" names no commit of this repository", revision);
    hs_error_set_detail(error, "%s", hs_git_cause());
    if (strcmp(revision, "HEAD") == 0 && hs_repository_is_unborn(repository)) {
        hs_error_set(error, HS_BAD_INPUT, "HEAD names no commit: this branch has none yet");
        return hs_hint(error, "make the first commit, or run with --store none");
    }
    if (repository->is_shallow)
        return hs_hint(error, "this is a shallow clone: run `git fetch --unshallow --tags`");
    return hs_hint(error, "check the name, or fetch it");
}

bool hs_repository_resolve(const char **out, hs_repository *repository, const char *revision,
                           hs_error *error)
{
    git_object *named = NULL, *commit = NULL;
    int code = git_revparse_single(&named, repository->git, revision);
    if (code == 0)
        code = git_object_peel(&commit, named, GIT_OBJECT_COMMIT);
    bool done = code == 0 || fail_to_resolve(repository, code, revision, error);
    if (done)
        *out = hs_git_spell_id(repository->arena, git_object_id(commit));
    git_object_free(commit);
    git_object_free(named);
    return done;
}

const char *hs_repository_subject(hs_repository *repository, const char *commit)
{
    git_oid id;
    git_commit *found;
    if (!hs_git_parse_id(&id, commit) || git_commit_lookup(&found, repository->git, &id) != 0)
        return "";
    const char *message = git_commit_message(found);
    hs_text subject = hs_text_copy(repository->arena, (hs_text){message, strcspn(message, "\r\n")});
    git_commit_free(found);
    return subject.data;
}
