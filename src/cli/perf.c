#include "commands/perf.h"
#include "cli/commands.h"

static bool report(hs_call *call, hs_error *error)
{
    return hs_perf_run_report(&call->out, call->operands.items[0], call->options, &call->settings,
                              error);
}

static const hs_option report_options[] = {
    {"event", HS_OPTION_TEXT, offsetof(hs_perf_report_options, event), "N|NAME",
     "the event to count, from 0 (0)"},
    {"java", HS_OPTION_SWITCH, offsetof(hs_perf_report_options, java), NULL,
     "count by Java method: as the innermost Java frame, and as any"},
    {"off-cpu", HS_OPTION_SWITCH, offsetof(hs_perf_report_options, off_cpu), NULL,
     "add sleeping threads, and weigh samples by time"},
    {0},
};

static const hs_command report_command = {
    .name = "report",
    .summary = "count a recording's samples by symbol or by Java method",
    .usage = "FILE [--event N] [--java] [--app FILE]... [--mapping FILE] [--off-cpu]",
    .description = "Prints a tab-separated table. With --app its rows are the app's dex methods,\n"
                   "as `hotset update` ties them.",
    .example = "hotset perf report perf.data\n"
               "hotset perf report perf.data --java --mapping mapping.txt",
    .least_operands = 1,
    .most_operands = 1,
    .settings = "app mapping",
    .options = report_options,
    .options_size = sizeof(hs_perf_report_options),
    .run = report,
};

static bool dump(hs_call *call, hs_error *error)
{
    return hs_perf_run_dump(&call->out, call->operands.items[0], error);
}

static const hs_command dump_command = {
    .name = "dump",
    .summary = "print the files and symbols that a recording holds",
    .usage = "FILE",
    .example = "hotset perf dump perf.data",
    .least_operands = 1,
    .most_operands = 1,
    .run = dump,
};

typedef struct merge_options {
    hs_strings inputs;
    const char *output;
} merge_options;

static bool merge(hs_call *call, hs_error *error)
{
    const merge_options *options = call->options;
    hs_strings inputs = {0};
    for (size_t i = 0; i < options->inputs.count; i++)
        for (hs_text rest = hs_text_of(options->inputs.items[i]); rest.size;)
            HS_PUSH(call->arena, &inputs, hs_text_copy(call->arena, hs_text_cut(&rest, ',')).data);
    for (size_t i = 0; i < call->operands.count; i++)
        HS_PUSH(call->arena, &inputs, call->operands.items[i]);
    if (inputs.count == 0 || !options->output)
        return hs_fail(error, HS_USAGE, "%s is missing", inputs.count ? "-o FILE" : "-i FILE,...");
    return hs_perf_run_merge(call->arena, &inputs, options->output, error);
}

static const hs_option merge_flags[] = {
    {"input", HS_OPTION_TEXTS, offsetof(merge_options, inputs), "FILE,",
     "recordings to merge, between commas", 'i'},
    {"output", HS_OPTION_PATH, offsetof(merge_options, output), "FILE", "the recording to write",
     'o'},
    {0},
};

static const hs_command merge_command = {
    .name = "merge",
    .summary = "join recordings of one device into one, as simpleperf does",
    .usage = "-i FILE,... -o FILE [FILE]...",
    .description = "Symbols are written as `file2`, whichever form the inputs have.",
    .example = "hotset perf merge -i cold.data,scroll.data -o perf.data",
    .most_operands = HS_ANY_NUMBER,
    .options = merge_flags,
    .options_size = sizeof(merge_options),
    .run = merge,
};

static const hs_command *const commands[] = {&report_command, &dump_command, &merge_command, NULL};

const hs_command hs_perf_command = {
    .name = "perf",
    .summary = "report on, dump and merge simpleperf recordings",
    .example = "hotset perf report perf.data --java",
    .commands = commands,
};
