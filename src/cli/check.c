#include "commands/check/check.h"
#include "base/path.h"
#include "cli/commands.h"

typedef struct options {
    bool is_staged, fixes, shows_all;
    hs_strings targets;
} options;

static void tell_outcome(const hs_findings *findings, const hs_check_request *request)
{
    hs_arena *arena = findings->arena;
    bool is_staged = request->is_staged;
    for (size_t i = 0; i < findings->mended.count; i++)
        hs_note("mended %s%s", findings->mended.items[i],
                is_staged ? " in the work tree; stage it with `git add`" : "");
    if (findings->synthetic_rules)
        hs_note("not checked: %s for code that only D8 or R8 makes, which class files do not have",
                hs_format_noun(arena, findings->synthetic_rules, "rule"));
    if (findings->files.count == 0)
        hs_note(request->files.count
                    ? "there is nothing to check in what was named"
                    : "there are no rules in Gradle's usual places, and hotset.yaml names none");
    else if (findings->all.count || !is_staged)
        hs_note("%s and %s in %s", hs_format_noun(arena, findings->counts[HS_ERROR], "error"),
                hs_format_noun(arena, findings->counts[HS_WARNING], "warning"),
                hs_format_noun(arena, findings->files.count, "file"));
}

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    for (size_t i = 0; i < call->operands.count; i++)
        call->operands.items[i] = hs_path_with_slashes(call->arena, call->operands.items[i]);
    hs_check_request request = {call->operands, &call->settings, given->is_staged, given->fixes,
                                given->targets.count == 0};
    hs_settings_list targets;
    hs_findings findings;
    if (!hs_call_targets(&targets, call, &given->targets, error) ||
        !hs_check(&findings, call->arena, &targets, &request, error))
        return false;
    call->has_findings = findings.counts[HS_ERROR] > 0;
    if (call->settings.json) {
        hs_json_write(&call->out, hs_findings_describe(&findings));
        return true;
    }
    hs_findings_write(&call->out, &findings, given->shows_all);
    if (!hs_call_flush(call, error))
        return false;
    if (findings.all.count || !given->is_staged)
        hs_findings_tell_remarks(&findings, given->shows_all);
    tell_outcome(&findings, &request);
    return true;
}

static const hs_option own_options[] = {
    {"staged", HS_OPTION_SWITCH, offsetof(options, is_staged), NULL,
     "check what the next commit holds, and the sources that it deletes or moves"},
    {"fix", HS_OPTION_SWITCH, offsetof(options, fixes), NULL,
     "remove duplicates, and sort by --order; comments stay"},
    {"all", HS_OPTION_SWITCH, offsetof(options, shows_all), NULL,
     "print every finding and name, not just the first of each kind"},
    {"target", HS_OPTION_TEXTS, offsetof(options, targets), "NAME",
     "check this target of hotset.yaml, not all"},
    {0},
};

const hs_command hs_check_command = {
    .name = "check",
    .summary = "find what is wrong with rule files, or with a package's profile",
    .usage = "[FILE...] [--staged] [--fix] [--app FILE]... [FLAG...]",
    .description =
        "A FILE is a file of rules, another profile, a trace, a library's AAR, or a packaged app:\n"
        "an APK, an AAB, an .apks or a folder of splits. A folder stands for its rules, or if it\n"
        "has none, for the others. With no FILE, it takes those in hotset.yaml and in Gradle's\n"
        "usual places. Findings read `file:line: severity: text`. The exit code is 1 if one of\n"
        "them is an error. Notes then give the profile's size, the startup code outside the first\n"
        "dex file, what would install a package's profile, and what a trace shows that the\n"
        "profile lacks.",
    .example =
        "hotset check --staged\n"
        "hotset check --app app-release.apk --mapping mapping.txt --max-unmatched-percent 20\n"
        "hotset check app-release.aab\n"
        "hotset check run.perfetto-trace app-release.apk --max-missed-methods 50\n"
        "hotset check libs/*.aar app-release.apk --mapping mapping.txt",
    .most_operands = HS_ANY_NUMBER,
    .settings =
        "@app @check process min-calls force reference store revision base require-base json",
    .rewordings = {{"reference", "compare the count of hot methods, and traces, with this file"},
                   {"force", "take a trace that seems to be of another build"},
                   {"revision", "compare it with the nearest record of this revision (HEAD)"},
                   {"base", "compare it with exactly this record"}},
    .reads_config = true,
    .options = own_options,
    .options_size = sizeof(options),
    .run = run,
};
