#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "cli/commands.h"
#include "compat/aprofutil/command.h"
#include "compat/profgen/command.h"
#include "compat/profman/command.h"

static bool print_version(hs_call *call, hs_error *error)
{
    (void)error;
    hs_buffer_string(&call->out, "hotset " HS_VERSION "\n");
    return true;
}

static const hs_command version_command = {
    .name = "--version",
    .summary = "print the version",
    .usage = "",
    .example = "hotset --version",
    .run = print_version,
};

static const hs_command *const commands[] = {
    &hs_update_command,  &hs_export_command,    &hs_embed_command,
    &hs_log_command,     &hs_init_command,      &hs_show_command,
    &hs_convert_command, &hs_diff_command,      &hs_size_command,
    &hs_explain_command, &hs_report_command,    &hs_summary_command,
    &hs_check_command,   &hs_tally_command,     &hs_sync_command,
    &hs_prune_command,   &hs_capture_command,   &hs_mlpd_command,
    &hs_perf_command,    &hs_dartino_command,   &hs_profman_command,
    &hs_profgen_command, &hs_aprofutil_command, &hs_completion_command,
    &hs_manpage_command, &version_command,      NULL,
};

const hs_command hs_program = {
    .name = "hotset",
    .summary = "keep an app's hot-code profile by revision, and say when to compile again",
    .description =
        "Exit codes: 0 done, with either verdict; 1 findings; 2 usage or configuration;\n"
        "3 bad or missing input; 4 I/O or store failure.",
    .example = "hotset update --app app.apk --fresh device.prof --out build/hotset",
    .commands = commands,
};

/* A link to the program, or a copy of it, that is named after a drop-in is that drop-in. */
static const hs_command *find_called(hs_arena *arena, const char *path)
{
    for (const hs_command *const *command = commands; *command; command++)
        if ((*command)->run_drop_in && hs_path_is_program(arena, path, (*command)->name))
            return *command;
    return &hs_program;
}

int main(int count, char **words)
{
    (void)count;
    hs_process_start();
    hs_json_start();
    hs_arena *arena = hs_arena_new();
    hs_strings all = hs_process_arguments(arena, words);
    const hs_command *command = find_called(arena, all.items[0]);
    int status =
        hs_command_run(command, arena, command->name, &(hs_strings){all.items + 1, all.count - 1});
    hs_arena_free(arena);
    return status;
}
