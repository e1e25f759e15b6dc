#include "commands/init/init.h"
#include "cli/commands.h"

static bool run(hs_call *call, hs_error *error)
{
    hs_settings given = {call->operands.count ? call->operands.items[0] : NULL};
    hs_assignments_apply(&given, call->arena, &call->flags);
    return hs_init(&call->out, &given, error);
}

const hs_command hs_init_command = {
    .name = "init",
    .summary = "write a first hotset.yaml",
    .usage = "[TARGET] [--app FILE]... [--fresh FILE|DIR]... [--out DIR] [FLAG...]",
    .description =
        "Looks in a Gradle project's modules for generated rules, Macrobenchmark's output,\n"
        "checked-in rules and builds, and writes a target for each variant that has a profile.\n"
        "With a TARGET or a flag that names an input, it writes one target, and looks only for\n"
        "what is not given. A hotset.yaml that is there already is replaced only with --force.",
    .example = "hotset init\n"
               "hotset init release --app build/app.apk --fresh profiles",
    .most_operands = 1,
    .settings = "app mapping fresh merge out reference store force",
    .rewordings = {{"force", "replace a hotset.yaml that is there already"},
                   {"merge", "how profiles are merged (follow for generated rules, else union)"},
                   {"reference", "keep the reference in this checked-in file, and use no store"}},
    .run = run,
};
