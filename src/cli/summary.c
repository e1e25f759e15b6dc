#include "commands/summary/summary.h"
#include "cli/commands.h"

static bool run(hs_call *call, hs_error *error)
{
    return hs_summary_write(&call->out, &call->operands, error);
}

const hs_command hs_summary_command = {
    .name = "summary",
    .summary = "write decisions as Markdown, for a pull request",
    .usage = "DECISION.json...",
    .description = "The --out folder of an update stands for the decision.json in it.",
    .example = "hotset summary build/hotset/decision.json >> \"$GITHUB_STEP_SUMMARY\"",
    .least_operands = 1,
    .most_operands = HS_ANY_NUMBER,
    .run = run,
};
