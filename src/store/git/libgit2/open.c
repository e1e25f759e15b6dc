#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "store/git/libgit2/allocator.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/libgit2/loose.h"

/* Its structs change between minor versions, so with another's headers the program would crash. */
_Static_assert(LIBGIT2_VER_MAJOR == HS_LIBGIT2_MAJOR && LIBGIT2_VER_MINOR == HS_LIBGIT2_MINOR,
               "git2.h is not of the libgit2 that pkg-config found; put the pkgconfig folder of "
               "these headers in PKG_CONFIG_PATH, and configure a new build folder");

static void stop_libgit2(void *unused)
{
    (void)unused;
    git_libgit2_shutdown();
}

static bool read_flag(int *out, const char *variable)
{
    const char *value = hs_process_variable(variable);
    *out = 0;
    return !value || git_config_parse_bool(out, value) == 0;
}

/* The files that the environment can put in the place of the usual ones. libgit2 does not heed
 * that, so it is told to look for none, and is given those files by name. */
static const struct {
    const char *variable;
    git_config_level_t level;
} named_files[] = {{"GIT_CONFIG_SYSTEM", GIT_CONFIG_LEVEL_SYSTEM},
                   {"GIT_CONFIG_GLOBAL", GIT_CONFIG_LEVEL_XDG},
                   {"GIT_CONFIG_GLOBAL", GIT_CONFIG_LEVEL_GLOBAL}};

static bool set_up(void)
{
    /* None of these changes how objects and refs are kept. */
    static const char *extensions[] = {"partialclone", "preciousobjects", "relativeworktrees",
                                       "worktreeconfig"};
    int skips_system;
    for (size_t i = 0; i < HS_COUNT(named_files); i++)
        if (hs_process_variable(named_files[i].variable) &&
            git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, named_files[i].level, "") != 0)
            return false;
    /* zlib's checksum finds damage already, and git itself does not hash what it reads. */
    return git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, HS_COUNT(extensions)) == 0 &&
           git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1) == 0 &&
           git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0) == 0 &&
           git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0) == 0 &&
           read_flag(&skips_system, "GIT_CONFIG_NOSYSTEM") &&
           (!skips_system ||
            git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, GIT_CONFIG_LEVEL_SYSTEM, "") == 0);
}

static bool start_libgit2(hs_arena *arena, hs_error *error)
{
    int users = hs_libgit2_set_allocator() == 0 ? git_libgit2_init() : -1;
    if (users < 0)
        return hs_libgit2_fail(error, "start", "libgit2");
    hs_arena_defer(arena, stop_libgit2, NULL);
    return users > 1 || set_up() || hs_libgit2_fail(error, "set up", "libgit2");
}

static int open_repository(git_repository **out, const char *folder)
{
    const char *named = hs_process_variable("GIT_DIR");
    int crosses;
    if (!read_flag(&crosses, "GIT_DISCOVERY_ACROSS_FILESYSTEM"))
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

static void close_handles(void *resource)
{
    hs_libgit2 *handles = resource;
    git_odb_free(handles->own_objects);
    git_odb_free(handles->objects);
    git_repository_free(handles->git);
}

bool hs_libgit2_open(bool *is_found, hs_repository *repository, hs_error *error)
{
    hs_arena *arena = repository->arena;
    hs_libgit2 *handles = HS_NEW(arena, hs_libgit2, 1);
    bool is_named = hs_process_variable("GIT_DIR");
    *is_found = false;
    if (!start_libgit2(arena, error))
        return false;
    hs_arena_defer(arena, close_handles, handles);
    int code = open_repository(&handles->git, repository->folder);
    /* The same code stands for another user's repository, and for some home folders. */
    if (code == GIT_ENOTFOUND && !is_named && strstr(hs_libgit2_cause(), "not find repository"))
        return true;
    if (code != 0 || git_repository_odb(&handles->objects, handles->git) != 0)
        return hs_fail(error, HS_IO, "%s", hs_libgit2_cause());
    const char *objects = is_named ? hs_process_variable("GIT_OBJECT_DIRECTORY") : NULL;
    const char *common = hs_path_resolve(arena, git_repository_commondir(handles->git));
    repository->common = common;
    repository->objects =
        objects ? hs_path_resolve(arena, objects) : hs_path_join(arena, common, "objects");
    repository->grafts = hs_path_join(arena, common, "info/grafts");
    repository->id_digits = HS_GIT_SHA1_DIGITS;
    /* libgit2 1.5 looks in the wrong folder from a linked work tree. */
    repository->is_shallow =
        hs_file_kind_of(hs_path_join(arena, common, "shallow")) == HS_FILE_REGULAR;
    repository->way->libgit2 = handles;
    *is_found = true;
    return hs_libgit2_add_loose_reader(handles->objects, arena, repository->objects) == 0 ||
           hs_libgit2_fail(error, "set up", "libgit2");
}

static bool is_shared(git_repository *git)
{
    git_config *config = NULL;
    int shares = 1;
    int code = git_repository_config(&config, git);
    for (size_t i = 0; code == 0 && i < HS_COUNT(named_files); i++) {
        const char *path = hs_process_variable(named_files[i].variable);
        if (path && git_config_add_file_ondisk(config, path, named_files[i].level, git, 1) != 0)
            code = GIT_ERROR;
    }
    if (code == 0)
        code = git_config_get_bool(&shares, config, "core.sharedRepository");
    git_config_free(config);
    return code != GIT_ENOTFOUND && (code != 0 || shares);
}

static int stop_at_first(const char *name, void *unused)
{
    (void)name;
    (void)unused;
    return 1;
}

bool hs_libgit2_differs_from_git(hs_repository *repository)
{
    git_repository *git = repository->way->libgit2->git;
    return is_shared(git) || hs_file_kind_of(repository->grafts) != HS_FILE_MISSING ||
           git_reference_foreach_glob(git, "refs/replace/*", stop_at_first, NULL) != 0;
}
