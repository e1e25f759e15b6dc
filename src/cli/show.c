#include "commands/show.h"
#include "cli/commands.h"
#include "cli/facts.h"

static bool run(hs_call *call, hs_error *error)
{
    json_t *facts;
    if (!hs_show(&facts, call->arena, &call->settings, call->operands.items[0], error))
        return false;
    if (call->settings.json) {
        hs_json_write(&call->out, facts);
        return true;
    }
    hs_buffer_format(&call->out, "%s: %s\n", call->operands.items[0],
                     hs_json_string_at(facts, "kind"));
    json_object_del(facts, "schema");
    json_object_del(facts, "format");
    json_object_del(facts, "kind");
    hs_facts_write(&call->out, facts);
    return true;
}

const hs_command hs_show_command = {
    .name = "show",
    .summary = "say what a profile, recording, mapping or app holds",
    .usage = "FILE [--app FILE]... [--mapping FILE] [--json]",
    .description =
        "An app is shown with the profile that it embeds, and an AAR with its rules. For the\n"
        "names themselves, use `hotset convert FILE --to text -o -`.",
    .example = "hotset show app-release.apk\nhotset show device.prof --app app-release.apk --json",
    .least_operands = 1,
    .most_operands = 1,
    .settings = "@app @counts json",
    .run = run,
};
