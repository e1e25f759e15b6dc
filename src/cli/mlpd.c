#include "commands/mlpd/mlpd.h"
#include "cli/commands.h"
#include "cli/mlpd_text.h"

enum { USUAL_ROWS = 20 };

typedef struct report_options {
    uint32_t top;
    bool all;
} report_options;

static bool run_calls(hs_call *call, hs_error *error)
{
    return hs_mlpd_calls(&call->out, call->operands.items[0], error);
}

static bool run_report(hs_call *call, hs_error *error)
{
    const report_options *options = call->options;
    size_t most_rows = options->all ? SIZE_MAX : options->top ? options->top : USUAL_ROWS;
    json_t *report;
    if (!hs_mlpd_report(&report, call->arena, call->operands.items[0], most_rows, error))
        return false;
    if (call->settings.json)
        hs_json_write(&call->out, report);
    else
        hs_mlpd_write_report(&call->out, report);
    return true;
}

static bool run_events(hs_call *call, hs_error *error)
{
    hs_log_lines *lines;
    if (!hs_mlpd_events(&lines, call->arena, call->operands.items[0], error))
        return false;
    while (hs_log_lines_next(&call->out, lines, error)) {
        if (call->out.size == 0)
            return true;
        if (!hs_call_flush(call, error))
            return false;
    }
    return false;
}

static const hs_command calls_command = {
    .name = "calls",
    .summary = "print how often each method was called",
    .usage = "FILE",
    .description = "Each line is a count, a tab and a name. The most called method comes first.",
    .example = "mono --profile=log:calls,output=app.mlpd App.exe\nhotset mlpd calls app.mlpd",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_calls,
};

static const hs_command report_command = {
    .name = "report",
    .summary = "summarise calls, JIT, samples, memory, exceptions, locks and counters",
    .usage = "FILE [--top N | --all] [--json]",
    .example = "hotset mlpd report app.mlpd --top 5",
    .least_operands = 1,
    .most_operands = 1,
    .settings = "json",
    .options =
        (const hs_option[]){
            {"top", HS_OPTION_NUMBER, offsetof(report_options, top), "N",
             "the most rows in a table of methods, classes or locks (20)"},
            {"all", HS_OPTION_SWITCH, offsetof(report_options, all), NULL, "print every row"},
            {0},
        },
    .options_size = sizeof(report_options),
    .run = run_report,
};

static const hs_command events_command = {
    .name = "events",
    .summary = "print every event as a line of JSON",
    .usage = "FILE",
    .description =
        "Events come in the order of the file, which is the order of time on each thread.",
    .example = "hotset mlpd events app.mlpd | grep '\"event\":\"throw\"'",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_events,
};

const hs_command hs_mlpd_command = {
    .name = "mlpd",
    .summary = "read a log of Mono's log profiler",
    .example = "hotset mlpd report output.mlpd",
    .commands = (const hs_command *const[]){&calls_command, &report_command, &events_command, NULL},
};
