#include "base/path.h"
#include "store/git/command.h"
#include "store/git/program/program.h"

/* Git gives a path either in full or from the folder that it runs in. */
static const char *cut_path(hs_text *lines, const hs_repository *repository)
{
    hs_arena *arena = repository->arena;
    const char *path = hs_text_copy(arena, hs_text_cut(lines, '\n')).data;
    return hs_path_resolve(arena, hs_path_join(arena, hs_git_working_folder(repository), path));
}

bool hs_git_program_open(bool *is_found, hs_repository *repository, hs_error *error)
{
    const hs_git_command command = {"rev-parse --git-common-dir --git-path objects --git-path "
                                    "info/grafts --is-shallow-repository --show-object-format"};
    hs_git_result git;
    *is_found = false;
    if (!hs_git_run(&git, repository, &command, error))
        return false;
    if (git.status != 0)
        return hs_text_contains(git.messages, HS_TEXT("not a git repository (or any")) ||
               hs_git_fail_with(&git, "open", "it", error);
    hs_text lines = git.output;
    const char *common = cut_path(&lines, repository), *objects = cut_path(&lines, repository);
    const char *grafts = cut_path(&lines, repository);
    bool is_shallow = hs_text_is(hs_text_cut(&lines, '\n'), "true");
    bool is_sha256 = hs_text_is(lines, "sha256\n");
    if (!is_sha256 && !hs_text_is(lines, "sha1\n"))
        return hs_git_fail_with(&git, "open", "it", error);
    repository->common = common;
    repository->objects = objects;
    repository->grafts = grafts;
    repository->is_shallow = is_shallow;
    repository->id_digits = is_sha256 ? HS_GIT_SHA256_DIGITS : HS_GIT_SHA1_DIGITS;
    *is_found = true;
    return true;
}
