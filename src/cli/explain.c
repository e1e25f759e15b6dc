#include "commands/explain/explain.h"
#include "cli/commands.h"

enum { SHOWN_MATCHES = 10 };

typedef struct options {
    const char *target;
    bool all;
} options;

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    hs_settings settings;
    json_t *result;
    if (!hs_call_target(&settings, call, given->target, error))
        return false;
    /* In hotset.yaml, `base` says where the next update starts, not which record to look at. */
    settings.base = call->settings.base;
    if (!hs_explain(&result, call->arena, &settings, call->operands.items[0],
                    given->all || call->settings.json ? SIZE_MAX : SHOWN_MATCHES, error))
        return false;
    (call->settings.json ? hs_json_write : hs_explain_write)(&call->out, result);
    return true;
}

const hs_command hs_explain_command = {
    .name = "explain",
    .summary = "say when and why a method or class entered, was renamed or left",
    .usage = "NAME [--target NAME] [--json] [FLAG...]",
    .description =
        "NAME is a rule, a descriptor, a name as the source or a stack trace has it, or part\n"
        "of one. A former name finds what it was carried to.",
    .example = "hotset explain com.example.Feed.bind\n"
               "hotset explain 'HSPLcom/example/Feed;->bind(I)V' --revision v2.1 --json",
    .least_operands = 1,
    .most_operands = 1,
    .settings = "revision base store json",
    .rewordings = {{"revision", HS_HELP_REVISION}, {"base", HS_HELP_BASE}},
    .reads_config = true,
    .options = (const hs_option[]){{"target", HS_OPTION_TEXT, offsetof(options, target), "NAME",
                                    "whose records to read"},
                                   {"all", HS_OPTION_SWITCH, offsetof(options, all), NULL,
                                    "print every match, not the first ten"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
