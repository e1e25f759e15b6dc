/* Running the git program on a repository. Private to the store. */
#ifndef HS_STORE_GIT_COMMAND_H
#define HS_STORE_GIT_COMMAND_H

#include "base/child.h"
#include "store/git/access.h"

typedef struct hs_git_command {
    const char *words;    /* fixed arguments, with a space between them */
    hs_strings settings;  /* each "NAME=VALUE", given with -c */
    hs_strings operands;  /* arguments that come after `words`, and may hold any text */
    hs_strings variables; /* each "NAME=VALUE", added to the environment */
    hs_text input;
} hs_git_command;

typedef struct hs_git_result {
    int status;
    hs_text output, messages; /* standard output, and standard error */
} hs_git_result;

/* The result belongs to the repository's arena. Fails only if git could not be started. Git never
 * fetches a missing object of a partial clone by itself here. */
bool hs_git_run(hs_git_result *out, hs_repository *repository, const hs_git_command *command,
                hs_error *error);
/* The same into another arena. */
bool hs_git_run_into(hs_git_result *out, hs_arena *arena, hs_repository *repository,
                     const hs_git_command *command, hs_error *error);
/* Starts it, and leaves its input and output to the caller. */
bool hs_git_start(hs_child **out, hs_arena *arena, hs_repository *repository,
                  const hs_git_command *command, hs_error *error);
/* The folder that git is run in. */
const char *hs_git_working_folder(const hs_repository *repository);
/* Sets an HS_IO error, "cannot VERB WHAT", with what git said as its detail. Returns false. */
bool hs_git_fail_with(const hs_git_result *result, const char *verb, const char *what,
                      hs_error *error);

#endif
