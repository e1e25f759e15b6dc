#include "commands/convert.h"
#include "cli/commands.h"
#include "engine/runtime.h"

typedef struct options {
    const char *format, *output;
} options;

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    if (!given->format || !given->output)
        return hs_fail(error, HS_USAGE, "%s is missing", given->format ? "-o FILE" : "--to FORMAT");
    return hs_convert(call->arena, &call->settings, &call->operands, given->format, given->output,
                      error);
}

static const char *list_formats(hs_arena *arena)
{
    hs_buffer text = {arena};
    hs_buffer_string(&text,
                     "Formats:\n"
                     "  text           the runtime's method list; for ART, a baseline-prof.txt\n");
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->format_help)
            hs_buffer_string(&text, hs_runtimes[i]->format_help);
    hs_buffer_string(&text, "Going between names and ART's indices takes the app.");
    return hs_buffer_finish(&text);
}

const hs_command hs_convert_command = {
    .name = "convert",
    .summary = "unite profiles, and write them in another format",
    .usage = "FILE|DIR... --to FORMAT -o FILE [--app FILE]... [--mapping FILE]",
    .describe = list_formats,
    .example = "hotset convert device.prof --app app.apk --mapping mapping.txt --to text -o -\n"
               "hotset convert baseline-prof.txt --app app.apk --to dm -o app.dm",
    .least_operands = 1,
    .most_operands = HS_ANY_NUMBER,
    .settings = "@app min-share skip-bad @patterns @counts force",
    .rewordings = {{"force", HS_HELP_FORCE}},
    .options = (const hs_option[]){{"to", HS_OPTION_TEXT, offsetof(options, format), "FORMAT",
                                    "the format to write"},
                                   {"output", HS_OPTION_PATH, offsetof(options, output), "FILE",
                                    "where to write it; - is standard output", 'o'},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
