#include "store/git/open.h"

#include "base/path.h"
#include "base/process.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/program/program.h"

#define WITHOUT_GIT "keep the records in a folder, with --store DIR --revision NAME"

/* Git heeds each of these. libgit2 does not, or not in every version and not without GIT_DIR. */
static bool is_set_up_for_git(void)
{
    static const char *const variables[] = {
        "GIT_CONFIG_COUNT",     "GIT_CONFIG_PARAMETERS",
        "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",       "GIT_GRAFT_FILE",
        "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE",
        "GIT_REFERENCE_BACKEND"};
    for (size_t i = 0; i < HS_COUNT(variables); i++)
        if (hs_process_variable(variables[i]))
            return true;
    return false;
}

static bool fail_both_ways(const hs_repository *repository, const hs_error *of_libgit2,
                           const hs_error *of_git, hs_error *error)
{
    bool has_git = of_git->detail[0];
    const char *said = has_git ? of_git->detail : of_libgit2->message;
    bool is_foreign = strstr(said, "safe.directory") || strstr(said, "not owned");
    hs_error_set(error, HS_IO, "cannot open the git repository around %s: %s",
                 hs_path_resolve(repository->arena, repository->folder),
                 is_foreign ? "it belongs to another user"
                 : has_git  ? "git refuses it"
                            : "it needs the git program");
    if (has_git)
        hs_error_set_detail(error, "%s", of_git->detail);
    else
        hs_error_set_detail(error, "%s; libgit2 says: %s", of_git->message, of_libgit2->message);
    if (is_foreign)
        return hs_hint(error, "if you trust it, run `git config --global --add safe.directory "
                              "PATH` with its own path; or " WITHOUT_GIT);
    return hs_hint(error, "%s; or " WITHOUT_GIT,
                   has_git ? "make `git status` work there" : "put git on PATH");
}

static bool choose_way(bool *is_found, hs_repository *repository, hs_error *error)
{
    hs_git_way *way = repository->way;
    hs_error of_libgit2, of_git;
    bool asks_git_first = is_set_up_for_git();
    way->first = &hs_git_program_operations;
    if (asks_git_first && hs_git_program_open(is_found, repository, &of_git))
        return true;
    bool is_open = hs_libgit2_open(is_found, repository, &of_libgit2), git_finds;
    bool suffices = is_open && (!*is_found || !hs_libgit2_differs_from_git(repository));
    if (!suffices && !asks_git_first && hs_git_program_open(&git_finds, repository, &of_git) &&
        (git_finds || !is_open)) {
        *is_found = git_finds;
        return true;
    }
    way->first = &hs_libgit2_operations;
    return is_open || fail_both_ways(repository, &of_libgit2, &of_git, error);
}

bool hs_git_open(bool *is_found, hs_repository *repository, hs_error *error)
{
    repository->way = HS_NEW(repository->arena, hs_git_way, 1);
    if (!choose_way(is_found, repository, error))
        return false;
    if (*is_found)
        hs_git_notice_objects(repository);
    return true;
}

hs_repository *hs_git_open_plainly(const hs_repository *repository)
{
    hs_repository *plain = HS_NEW(repository->arena, hs_repository, 1);
    *plain = *repository;
    plain->way = HS_NEW(repository->arena, hs_git_way, 1);
    *plain->way = (hs_git_way){&hs_git_program_operations, .packs = repository->way->packs};
    return plain;
}
