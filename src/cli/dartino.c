#include "commands/dartino.h"
#include "cli/commands.h"

typedef struct convert_options {
    const char *to;
} convert_options;

static bool run_convert(hs_call *call, hs_error *error)
{
    const convert_options *options = call->options;
    const char *from = call->operands.items[0], *to = call->operands.items[1];
    const char *dot = strrchr(to, '.');
    const char *form = options->to ? options->to : dot ? dot + 1 : "";
    if (strcmp(form, "json") != 0 && strcmp(form, "bin") != 0) {
        hs_error_set(error, HS_USAGE, "%s ends in neither .json nor .bin", to);
        return hs_hint(error, "say which to write: --to json or --to bin");
    }
    return hs_dartino_convert(call->arena, from, to, strcmp(form, "bin") == 0, error);
}

static const hs_command convert_command = {
    .name = "convert",
    .summary = "convert program info between JSON and binary",
    .usage = "IN OUT [--to json|bin]",
    .description = "IN is known by its content. JSON is written in the form that IN has.",
    .example = "hotset dartino convert app.info.json app.info.bin",
    .least_operands = 2,
    .most_operands = 2,
    .options = (const hs_option[]){{"to", HS_OPTION_CHOICE, offsetof(convert_options, to),
                                    "json|bin", "what to write, if OUT's ending does not say"},
                                   {0}},
    .options_size = sizeof(convert_options),
    .run = run_convert,
};

static bool run_frames(hs_call *call, hs_error *error)
{
    hs_text bits = hs_text_of(call->operands.items[0]), real = hs_text_of(call->operands.items[1]);
    if (!hs_text_is(bits, "32") && !hs_text_is(bits, "64"))
        return hs_fail(error, HS_USAGE, "Bit width must be 32 or 64.");
    if (!hs_text_is(real, "float") && !hs_text_is(real, "double"))
        return hs_fail(error, HS_USAGE, "Floating point argument must be 'float' or 'double'.");
    hs_dartino_model model = hs_dartino_model_of(hs_text_is(bits, "32"), hs_text_is(real, "float"));
    return hs_dartino_filter_trace(call->arena, call->operands.items[2], model, error);
}

static const hs_command frames_command = {
    .name = "frames",
    .summary = "put names into a stack trace",
    .usage = "32|64 float|double INFO",
    .description = "Filters standard input to standard output, a line for a line. The first two\n"
                   "arguments are the VM's pointer width and float type.",
    .example = "hotset dartino frames 32 double app.info.json < crash.txt",
    .least_operands = 3,
    .most_operands = 3,
    .run = run_frames,
};

static bool run_ticks(hs_call *call, hs_error *error)
{
    return hs_dartino_report_ticks(&call->out, call->operands.items[0], call->operands.items[1],
                                   error);
}

static const hs_command ticks_command = {
    .name = "ticks",
    .summary = "print the histogram of a tick file",
    .usage = "TICKS INFO",
    .description = "Functions with under 2% of the ticks are left out. INFO must be JSON.",
    .example = "hotset dartino ticks dartino.ticks app.info.json",
    .least_operands = 2,
    .most_operands = 2,
    .run = run_ticks,
};

const hs_command hs_dartino_command = {
    .name = "dartino",
    .summary = "tools for Dartino's program info, stack traces and ticks",
    .example = "hotset dartino ticks dartino.ticks app.info.json",
    .commands =
        (const hs_command *const[]){&convert_command, &frames_command, &ticks_command, NULL},
};
