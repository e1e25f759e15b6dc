#include "commands/update/update.h"
#include "cli/commands.h"
#include "commands/check/android/strays.h"
#include "engine/decision_text.h"
#include "engine/products.h"

static void write_effects(hs_buffer *out, const hs_updated *result, const hs_settings *settings)
{
    hs_buffer_string(out, result->written.count ? "  wrote    " : "  wrote    no output");
    for (size_t i = 0; i < result->written.count; i++) {
        hs_buffer_string(out, i ? ", " : "");
        hs_buffer_escape(out, hs_text_of(result->written.items[i]));
    }
    hs_buffer_string(out, settings->dry_run     ? "; this is a dry run\n"
                          : result->is_repeat   ? "; these inputs were decided before\n"
                          : result->is_recorded ? "; recorded\n"
                                                : "; not recorded\n");
}

typedef struct telling {
    hs_call *call;
    hs_settings_list targets;
} telling;

/* The first decision is printed at once, so that a run which cannot print changes nothing. What
 * claims that files were written waits in `out` until they are. */
static bool tell(void *context, const hs_updated *results, hs_error *error)
{
    hs_call *call = ((telling *)context)->call;
    const hs_settings_list *targets = &((telling *)context)->targets;
    bool is_waiting = false;
    for (size_t i = 0; i < targets->count; i++) {
        const hs_settings *settings = &targets->items[i];
        const hs_decision *decision = results[i].decision;
        call->has_findings |= settings->exit_code && hs_decision_compiles(decision);
        if (settings->json)
            (targets->count == 1 ? hs_json_write : hs_json_write_line)(
                &call->out, hs_decision_to_json(call->arena, decision));
        else
            hs_decision_summarise(&call->out, decision);
        if (!is_waiting && !hs_call_flush(call, error))
            return false;
        if (!settings->json) {
            write_effects(&call->out, &results[i], settings);
            is_waiting = true;
        }
    }
    return true;
}

static bool run(hs_call *call, hs_error *error)
{
    telling told = {call};
    if (!hs_call_targets(&told.targets, call, &call->operands, error))
        return false;
    for (size_t i = 0; i < told.targets.count; i++) {
        hs_warn_of_stray_outputs(call->arena, &told.targets.items[i]);
        call->is_aside |= hs_products_take_standard_output(&told.targets.items[i]);
    }
    if (!hs_update(call->arena, &told.targets, tell, &told, error))
        return false;
    hs_error late = {0};
    if (!hs_call_flush(call, &late))
        hs_warn("the update is done, but its summary is cut short: %s", late.message);
    return true;
}

const hs_command hs_update_command = {
    .name = "update",
    .summary = "merge fresh profiles into the reference, and decide whether to compile",
    .usage = "[TARGET...] [--app FILE]... [--fresh FILE|DIR]... --out DIR [FLAG...]",
    .description =
        "Writes methods.txt, reference.prof (or .aprof or .mibc) and decision.json, and records\n"
        "them under the git revision. A file whose bytes stay the same is not touched, so a\n"
        "build tool skips the compile step by itself. Both verdicts exit with 0.\n"
        "Each flag is also a key of a target in hotset.yaml; with no TARGET, all are updated.",
    .example = "hotset update --app app-release.apk --mapping mapping.txt \\\n"
               "    --fresh device.prof --out build/hotset",
    .most_operands = HS_ANY_NUMBER,
    .settings = "@app @job @patterns @counts max-drop-percent require-rule @run",
    .rewordings = {{"max-drop-percent",
                    "refuse a reference whose hot methods fall by more; with follow, 50"},
                   {"require-rule",
                    "refuse a reference that loses this rule; it may have wildcards"}},
    .reads_config = true,
    .run = run,
};
