#include "store/git/command.h"

#include "base/buffer.h"
#include "base/process.h"

const char *hs_git_working_folder(const hs_repository *repository)
{
    return hs_process_variable("GIT_DIR") ? "." : repository->folder;
}

static void append(hs_strings *all, hs_arena *arena, const hs_strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        HS_PUSH(arena, all, more->items[i]);
}

bool hs_git_start(hs_child **out, hs_arena *arena, hs_repository *repository,
                  const hs_git_command *command, hs_error *error)
{
    hs_strings arguments = {0}, variables = {0};
    HS_PUSH(arena, &arguments, "git");
    HS_PUSH(arena, &arguments, "-C");
    HS_PUSH(arena, &arguments, hs_git_working_folder(repository));
    for (size_t i = 0; i < command->settings.count; i++) {
        HS_PUSH(arena, &arguments, "-c");
        HS_PUSH(arena, &arguments, command->settings.items[i]);
    }
    for (hs_text rest = hs_text_of(command->words); rest.size;)
        HS_PUSH(arena, &arguments, hs_text_copy(arena, hs_text_cut(&rest, ' ')).data);
    append(&arguments, arena, &command->operands);
    HS_PUSH(arena, &arguments, NULL);
    /* Some failures can be told apart only by git's words, so those must not be translated. */
    HS_PUSH(arena, &variables, "LC_ALL=C");
    HS_PUSH(arena, &variables, "GIT_NO_LAZY_FETCH=1");
    append(&variables, arena, &command->variables);
    return hs_child_start(out, arena, arguments.items, variables, HS_MESSAGES_KEPT, error);
}

bool hs_git_run_into(hs_git_result *out, hs_arena *arena, hs_repository *repository,
                     const hs_git_command *command, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_child *git;
    hs_text output;
    bool done = hs_git_start(&git, scratch, repository, command, error);
    if (done) {
        hs_child_send(git, command->input);
        done = hs_child_read_to_end(&output, git, error);
    }
    if (done) {
        out->status = hs_child_stop(git);
        out->output = hs_text_copy(arena, output);
        out->messages = hs_text_copy(arena, hs_child_take_messages(git));
    }
    hs_arena_free(scratch);
    return done;
}

bool hs_git_run(hs_git_result *out, hs_repository *repository, const hs_git_command *command,
                hs_error *error)
{
    return hs_git_run_into(out, repository->arena, repository, command, error);
}

/* GIT_TRACE starts each line with the time, as in 12:34:56.789. */
static bool is_trace(hs_text line)
{
    return line.size > 8 && line.data[2] == ':' && line.data[5] == ':' && line.data[8] == '.';
}

static void add_on_one_line(hs_buffer *said, hs_text lines)
{
    while (lines.size) {
        for (hs_text line = hs_text_cut(&lines, '\n'); line.size && !is_trace(line);) {
            hs_text part = hs_text_trim(hs_text_cut(&line, '\t'));
            hs_buffer_format(said, " %.*s", HS_SHOW(part));
        }
    }
}

bool hs_git_fail_with(const hs_git_result *result, const char *verb, const char *what,
                      hs_error *error)
{
    hs_buffer said = {hs_arena_new()};
    add_on_one_line(&said, result->messages);
    add_on_one_line(&said, hs_text_slice(result->output, 0, sizeof error->detail));
    hs_error_set(error, HS_IO, "cannot %s %s", verb, what);
    if (said.size)
        hs_error_set_detail(error, "git says:%.*s", HS_SHOW(hs_buffer_view(&said)));
    else
        hs_error_set_detail(error, "git ended with %d", result->status);
    hs_arena_free(said.arena);
    return false;
}
