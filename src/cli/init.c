#include "commands/init.h"
#include "cli/commands.h"

static bool run(hs_call *call, hs_error *error)
{
    if (call->operands.count)
        call->settings.target = call->operands.items[0];
    hs_buffer_string(&call->out, "Wrote hotset.yaml. Check its paths, then run `hotset update`.\n");
    return hs_init(call->arena, &call->settings, error);
}

const hs_command hs_init_command = {
    .name = "init",
    .summary = "write a first hotset.yaml",
    .usage = "[TARGET] [--app FILE]... [--fresh FILE|DIR]... [--out DIR] [FLAG...]",
    .description = "What is not given is looked for in Gradle's usual places. A hotset.yaml that\n"
                   "is there already is replaced only with --force.",
    .example = "hotset init release --app build/app.apk --fresh profiles",
    .most_operands = 1,
    .settings = "app mapping fresh out store force",
    .rewordings = {{"force", "replace a hotset.yaml that is there already"}},
    .run = run,
};
