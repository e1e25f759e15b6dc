#include "base/file.h"
#include "store/git/command.h"
#include "store/git/program/program.h"
#include "store/git/program/readers.h"

/* Git syncs neither loose objects nor refs unless told to. Hooks are meant for the user's refs, so
 * their folder is one that cannot exist: Windows could have a /dev/null, but no name with a "?". */
#define WRITING "-c core.fsync=loose-object,reference -c core.fsyncMethod=fsync "
#define WRITING_A_REF WRITING "-c core.hooksPath=/dev/null/? "

#define OPERANDS(...)                                                                              \
    .operands = {(const char *[]){__VA_ARGS__}, HS_COUNT(((const char *[]){__VA_ARGS__}))}

static bool says(const hs_git_result *git, const char *words)
{
    return hs_text_contains(git->messages, hs_text_of(words));
}

static hs_text first_line(const hs_git_result *git)
{
    hs_text lines = git->output;
    return hs_text_cut(&lines, '\n');
}

/* Git checks the form of a commit or tree, so none that a kill has cut off is written. */
static bool write_object(const char **out, hs_arena *arena, hs_repository *repository,
                         hs_git_type type, hs_bytes content, hs_error *error)
{
    hs_git_command command = {WRITING "hash-object -w --stdin --no-filters -t",
                              OPERANDS(hs_git_type_name(type)), .input = content};
    hs_git_result git;
    if (!hs_git_run_into(&git, arena, repository, &command, error))
        return false;
    if (git.status != 0 || !hs_git_is_id(repository, first_line(&git)))
        return hs_git_fail_with(&git, "write to", repository->objects, error);
    *out = hs_text_copy(arena, first_line(&git)).data;
    /* Git syncs the file, but not its name. An object that was packed already has no folder. */
    const char *folder = hs_format(arena, "%s/%.2s", repository->objects, *out);
    if (hs_file_kind_of(folder) == HS_FILE_FOLDER)
        hs_folder_sync(folder);
    return true;
}

/* rev-parse has the same exit codes for damage as for a name of nothing. */
static bool reports_damage(const hs_git_result *git)
{
    static const char *const signs[] = {"corrupt",     "inflate",    "unable to",    "object file",
                                        "packed-refs", "broken ref", "bogus commit", "bad parents",
                                        "header for",  "object type"};
    for (hs_text lines = git->messages; lines.size;) {
        hs_text line = hs_text_cut(&lines, '\n');
        bool is_complaint = hs_text_starts(line, HS_TEXT("error: ")) ||
                            hs_text_starts(line, HS_TEXT("fatal: ")) ||
                            hs_text_starts(line, HS_TEXT("warning: ignoring"));
        for (size_t i = 0; is_complaint && i < HS_COUNT(signs); i++)
            if (hs_text_contains(line, hs_text_of(signs[i])))
                return true;
    }
    return git->status > 128;
}

static bool resolve(const char **out, hs_repository *repository, const char *revision,
                    hs_error *error)
{
    hs_git_command command = {"-c core.disambiguate=committish rev-parse --verify",
                              OPERANDS(revision),
                              .variables = hs_git_readers_variables(repository->arena, repository)};
    hs_git_result git = {.status = 1};
    if (revision[0] != '-' && !hs_git_run(&git, repository, &command, error))
        return false;
    if (git.status == 0 && hs_git_is_id(repository, first_line(&git))) {
        *out = hs_text_copy(repository->arena, first_line(&git)).data;
        return true;
    }
    if (git.status != 0 && reports_damage(&git))
        return hs_git_fail_with(&git, "read", revision, error);
    return hs_fail(error, HS_BAD_INPUT, "%s",
                   says(&git, "is ambiguous") ? "several objects start with those digits"
                                              : "git finds no such revision");
}

/* Git only warns of a ref that holds no id. `what` is for the message. */
static bool list_named(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                       const char *what, hs_error *error)
{
    hs_arena *arena = repository->arena;
    hs_git_command command = {"for-each-ref --format=%(objectname)%(refname) --",
                              .operands = *patterns};
    hs_git_result git;
    *out = (hs_git_refs){0};
    HS_PUSH(arena, &command.variables, "GIT_REF_PARANOIA=1");
    if (!hs_git_run(&git, repository, &command, error))
        return false;
    if (git.status != 0 || says(&git, "ignoring broken ref"))
        return hs_git_fail_with(&git, "read", what, error);
    for (hs_text lines = git.output; lines.size;) {
        hs_text line = hs_text_cut(&lines, '\n');
        hs_text id = hs_text_slice(line, 0, repository->id_digits);
        if (!hs_git_is_id(repository, id))
            return hs_git_fail_with(&git, "read", what, error);
        HS_PUSH(arena, out,
                (hs_git_ref){hs_text_copy(arena, hs_text_from(line, id.size)).data,
                             hs_text_copy(arena, id).data});
    }
    return true;
}

static bool list_refs(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                      hs_error *error)
{
    /* Windows takes no long command line, and the caller picks out the refs anyway. */
    enum { MOST_PATTERNS = 32 };
    const hs_strings all = {0};
    return list_named(out, repository, patterns->count > MOST_PATTERNS ? &all : patterns,
                      "the refs", error);
}

static bool read_ref(const char **out, hs_repository *repository, const char *name, hs_error *error)
{
    hs_git_refs refs;
    *out = NULL;
    if (!hs_text_starts(hs_text_of(name), HS_TEXT("refs/")))
        return resolve(out, repository, name, error) || error->status == HS_BAD_INPUT;
    if (!list_named(&refs, repository, &(hs_strings){&name, 1}, name, error))
        return false;
    for (size_t i = 0; i < refs.count; i++)
        if (strcmp(refs.items[i].name, name) == 0)
            *out = refs.items[i].commit;
    return true;
}

static bool swap_ref(bool *is_outdated, hs_repository *repository, const char *name,
                     const char *expected, const char *id, hs_error *error)
{
    hs_git_command command = {WRITING_A_REF "update-ref",
                              OPERANDS(name, id, expected ? expected : "")};
    hs_git_result git;
    if (!hs_git_run(&git, repository, &command, error))
        return false;
    *is_outdated = git.status != 0 && (says(&git, "but expected") || says(&git, "already exists"));
    return git.status == 0 || *is_outdated || hs_git_fail_with(&git, "write", name, error);
}

static bool delete_ref(hs_repository *repository, const char *name, hs_error *error)
{
    hs_git_command command = {WRITING_A_REF "update-ref --no-deref -d", OPERANDS(name)};
    hs_git_result git;
    return hs_git_run(&git, repository, &command, error) &&
           (git.status == 0 || hs_git_fail_with(&git, "remove", name, error));
}

/* A work tree on no branch has the lines "HEAD ID" and "detached". */
static bool list_detached_heads(hs_git_refs *out, hs_repository *repository, hs_error *error)
{
    hs_git_result git;
    *out = (hs_git_refs){0};
    if (!hs_git_run(&git, repository, &(hs_git_command){"worktree list --porcelain"}, error))
        return false;
    if (git.status != 0)
        return hs_git_fail_with(&git, "list", "the work trees", error);
    for (hs_text lines = git.output; lines.size;) {
        hs_text line = hs_text_cut(&lines, '\n');
        if (!hs_text_skip(&line, HS_TEXT("HEAD ")) || !hs_git_is_id(repository, line) ||
            !hs_text_starts(lines, HS_TEXT("detached\n")))
            continue;
        const char *id = hs_text_copy(repository->arena, line).data;
        if (strspn(id, "0") < line.size)
            HS_PUSH(repository->arena, out, (hs_git_ref){"HEAD", id});
    }
    return true;
}

/* No plumbing prints a reflog's messages, so this overrides the user's settings for log. */
static bool list_moves(hs_git_moves *out, hs_repository *repository, size_t most, hs_error *error)
{
    hs_arena *arena = repository->arena;
    hs_git_command command = {
        "log --walk-reflogs --ignore-missing --no-show-signature --no-color --no-notes "
        "--no-decorate --encoding=UTF-8 --format=tformat:%H%gs",
        OPERANDS(hs_format(arena, "--max-count=%zu", HS_MIN(most, INT32_MAX)), "HEAD", "--")};
    hs_git_result git;
    *out = (hs_git_moves){0};
    if (!hs_git_run(&git, repository, &command, error))
        return false;
    if (git.status != 0)
        return hs_git_fail_with(&git, "read", "the reflog of HEAD", error);
    for (hs_text lines = git.output; lines.size;) {
        hs_text line = hs_text_cut(&lines, '\n');
        hs_text id = hs_text_slice(line, 0, repository->id_digits);
        if (hs_git_is_id(repository, id))
            HS_PUSH(arena, out,
                    (hs_git_move){hs_text_copy(arena, id).data,
                                  hs_text_copy(arena, hs_text_from(line, id.size)).data});
    }
    return true;
}

static bool find_branch(const char **out, hs_repository *repository, hs_error *error)
{
    enum { DETACHED = 1 };
    hs_git_result git;
    if (!hs_git_run(&git, repository, &(hs_git_command){"symbolic-ref --quiet HEAD"}, error))
        return false;
    *out = git.status == 0 ? hs_text_copy(repository->arena, first_line(&git)).data : NULL;
    return *out || git.status == DETACHED || hs_git_fail_with(&git, "read", "HEAD", error);
}

const hs_git_operations hs_git_program_operations = {
    .read = hs_git_readers_read,
    .write = write_object,
    .resolve = resolve,
    .read_ref = read_ref,
    .swap_ref = swap_ref,
    .delete_ref = delete_ref,
    .list_refs = list_refs,
    .list_detached_heads = list_detached_heads,
    .list_moves = list_moves,
    .find_branch = find_branch,
};
