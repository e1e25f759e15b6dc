#include "commands/prune.h"
#include "cli/commands.h"

static void write_target(hs_buffer *out, const json_t *target, bool dry_run)
{
    const json_t *removed = json_object_get(target, "removed");
    uint64_t unknown = hs_json_count_at(target, "unknown");
    hs_buffer_format(out, "%s: %s %s, %s %s\n", hs_json_string_at(target, "target"),
                     dry_run ? "would remove" : "removed",
                     hs_format_noun(out->arena, json_array_size(removed), "record"),
                     dry_run ? "keep" : "kept", hs_json_format_at(out->arena, target, "kept"));
    for (size_t i = 0; dry_run && i < json_array_size(removed); i++)
        hs_buffer_format(out, "  %s\n", json_string_value(json_array_get(removed, i)));
    if (unknown)
        hs_buffer_format(out, "  --unknown also removes %s whose revision git does not know here\n",
                         hs_format_noun(out->arena, unknown, "record"));
}

static bool run(hs_call *call, hs_error *error)
{
    hs_pruning *pruning = call->options;
    hs_settings_list configured;
    json_t *result;
    pruning->targets = call->operands;
    pruning->dry_run = call->settings.dry_run;
    if (!hs_call_targets(&configured, call, &(hs_strings){0}, error) ||
        !hs_prune(&result, call->arena, &configured, pruning, error))
        return false;
    const json_t *targets = json_object_get(result, "targets");
    if (call->settings.json)
        hs_json_write(&call->out, result);
    else if (json_array_size(targets) == 0)
        hs_note("the store is empty");
    for (size_t i = 0; !call->settings.json && i < json_array_size(targets); i++)
        write_target(&call->out, json_array_get(targets, i), pruning->dry_run);
    return true;
}

#define AT(field) offsetof(hs_pruning, field)

static const hs_option options[] = {
    {"keep", HS_OPTION_NUMBER, AT(keep), "N",
     "keep each target's N latest records in any case (10)"},
    {"keep-days", HS_OPTION_NUMBER, AT(keep_days), "N", "how long a commit is recent (90)"},
    {"unknown", HS_OPTION_SWITCH, AT(takes_unknown), NULL,
     "also remove records whose revision git does not know here"},
    {"drop", HS_OPTION_TEXTS, AT(drops), "REV", "remove just this record, needed or not"},
    {0},
};

const hs_command hs_prune_command = {
    .name = "prune",
    .summary = "remove the records that tags and recent history do not need",
    .usage = "[TARGET...] [--dry-run] [FLAG...]",
    .description =
        "Every tag, branch, work tree and recent commit still finds the records that it found\n"
        "before, and so do the tags and branches of origin. Run it in a full clone. The next\n"
        "`sync` removes the same records from the remote.",
    .example = "hotset sync && hotset prune --keep-days 30 && hotset sync",
    .most_operands = HS_ANY_NUMBER,
    .settings = "store dry-run json",
    .reads_config = true,
    .options = options,
    .options_size = sizeof(hs_pruning),
    .defaults = &(const hs_pruning){.keep = HS_PRUNE_KEEP, .keep_days = HS_PRUNE_KEEP_DAYS},
    .run = run,
};
