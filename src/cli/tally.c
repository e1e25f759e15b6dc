#include "commands/tally.h"
#include "base/outputs.h"
#include "cli/commands.h"

typedef struct options {
    const char *output;
} options;

static bool run(hs_call *call, hs_error *error)
{
    const char *output = ((const options *)call->options)->output;
    hs_arena *arena = call->arena;
    hs_tallied result;
    if (!output)
        return hs_fail(error, HS_USAGE, "-o FILE is missing");
    if (!hs_tally_files(&result, arena, &call->settings, &call->operands, output, error) ||
        !hs_output_write(output, result.file, error))
        return false;
    hs_note("counted %s and %s in %s%s", hs_format_noun(arena, result.size.methods, "method"),
            hs_format_noun(arena, result.size.classes, "class"),
            hs_format_noun(arena, result.profiles, "profile"),
            result.skipped ? hs_format(arena, "; %zu skipped", result.skipped) : "");
    return true;
}

const hs_command hs_tally_command = {
    .name = "tally",
    .summary = "count how many profiles of a fleet hold each method and class",
    .usage = "FILE|DIR... -o FILE [--app FILE]... [--mapping FILE] [--skip-bad]",
    .description =
        "A tally is itself an input to `tally` and to `update --fresh`. Any grouping of the\n"
        "same profiles gives the same bytes, so a fleet can be reduced in shards.",
    .example = "hotset tally uploads/ --app app.apk --skip-bad -o fleet.tally\n"
               "hotset update --app app.apk --fresh fleet.tally --min-share 10 --out out",
    .least_operands = 1,
    .most_operands = HS_ANY_NUMBER,
    .settings = "@app skip-bad @counts force",
    .rewordings = {{"force", HS_HELP_FORCE}},
    .options = (const hs_option[]){{"output", HS_OPTION_PATH, offsetof(options, output), "FILE",
                                    "where to write the tally", 'o'},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
