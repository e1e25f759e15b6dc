#include "commands/report/report.h"
#include "base/outputs.h"
#include "cli/commands.h"
#include "engine/overwrite.h"

enum { LISTED_REVISIONS = 200 };

typedef struct options {
    const char *output;
    bool all;
} options;

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    const char *output = given->output;
    hs_settings settings;
    hs_bytes page;
    if (!output)
        return hs_fail(error, HS_USAGE, "-o FILE is missing");
    if (!hs_call_target(&settings, call, hs_call_operand(call), error))
        return false;
    /* In hotset.yaml, `base` says where the next update starts, not which record to look at. */
    settings.base = call->settings.base;
    return hs_spared_check_one(call->arena, settings.config, output, error) &&
           hs_overwrite_check_store(call->arena, output, settings.store, error) &&
           hs_report(&page, call->arena, &settings, given->all ? SIZE_MAX : LISTED_REVISIONS,
                     error) &&
           hs_output_write(output, page, error);
}

const hs_command hs_report_command = {
    .name = "report",
    .summary = "write the verdict, the hot code and its history as one HTML page",
    .usage = "[TARGET] -o FILE [--revision REV] [FLAG...]",
    .description = "The page is made from the store alone, and needs no network or other file.",
    .example = "hotset report -o hotset.html\n"
               "hotset report release --revision v2.1 -o v2.1.html",
    .most_operands = 1,
    .settings = "revision base store",
    .rewordings = {{"revision", HS_HELP_REVISION}, {"base", HS_HELP_BASE}},
    .reads_config = true,
    .options = (const hs_option[]){{"output", HS_OPTION_PATH, offsetof(options, output), "FILE",
                                    "where to write the page", 'o'},
                                   {"all", HS_OPTION_SWITCH, offsetof(options, all), NULL,
                                    "hold the list of every revision, not only of the last 200"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
