#include "commands/sync.h"
#include "cli/commands.h"

typedef struct options {
    bool no_push;
} options;

static void write_side(hs_buffer *out, const char *name, const json_t *counts)
{
    hs_buffer_escape(out, hs_text_of(name));
    hs_buffer_format(out, ": %s added, %s changed, %s removed\n",
                     hs_format_noun(out->arena, hs_json_count_at(counts, "added"), "record"),
                     hs_json_format_at(out->arena, counts, "changed"),
                     hs_json_format_at(out->arena, counts, "removed"));
}

static bool run(hs_call *call, hs_error *error)
{
    const char *remote = hs_call_operand(call);
    bool sends = !((const options *)call->options)->no_push;
    hs_settings_list targets;
    json_t *result;
    if (!hs_call_targets(&targets, call, &(hs_strings){0}, error) ||
        !hs_sync(&result, call->arena, &targets, remote, sends, error))
        return false;
    if (call->settings.json) {
        hs_json_write(&call->out, result);
        return true;
    }
    write_side(&call->out, "here", json_object_get(result, "here"));
    if (sends)
        write_side(&call->out, hs_json_string_at(result, "remote"),
                   json_object_get(result, "there"));
    return true;
}

const hs_command hs_sync_command = {
    .name = "sync",
    .summary = "fetch, unite and push the store",
    .usage = "[REMOTE] [--no-push] [FLAG...]",
    .description =
        "REMOTE is a git remote or URL (origin); for a folder store it is another folder.\n"
        "Both end with the records of both, less what either has pruned. If another pipeline\n"
        "pushes first, sync takes in its records and tries again. In a shallow clone it also\n"
        "fetches the older commits, without their files.",
    .example = "hotset sync && hotset update --require-base && hotset sync",
    .most_operands = 1,
    .settings = "store json",
    .reads_config = true,
    .options = (const hs_option[]){{"no-push", HS_OPTION_SWITCH, offsetof(options, no_push), NULL,
                                    "only take in the remote's records"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
