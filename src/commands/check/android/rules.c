#include "commands/check/android/rules.h"

#include "base/outputs.h"
#include "base/path.h"
#include "commands/check/android/fix.h"
#include "commands/check/android/form.h"
#include "commands/check/android/gradle.h"
#include "commands/check/android/removed.h"
#include "commands/check/android/unmatched.h"
#include "engine/build.h"
#include "runtimes/android/android.h"

/* It is always the work tree's file that is fixed: what is staged is the user's to change. */
static bool fix(hs_checker *check, hs_check_file *file, hs_error *error)
{
    hs_file saved = file->file;
    hs_rule_file rules;
    hs_error ignored;
    if (file->is_packed)
        hs_note("%s is not mended: mend the rules in its sources", saved.path);
    if (file->is_packed || hs_file_kind_of(saved.path) != HS_FILE_REGULAR)
        return true;
    if (file->staged && !hs_file_read(&saved, check->arena, saved.path, error))
        return false;
    /* Of a rule that is on both sides of a merge conflict, the wrong one might stay. */
    if (!hs_rule_file_read(&rules, check->arena, &saved, &ignored) || rules.has_fatal_problem) {
        hs_note("%s is not mended until its syntax is right", saved.path);
        return true;
    }
    hs_text mended = hs_rule_file_fix(check->arena, &rules, check->settings->order);
    if (hs_text_equal(mended, saved.bytes))
        return true;
    HS_PUSH(check->arena, &check->checked.findings->mended, saved.path);
    if (!file->staged)
        file->file = (hs_file){saved.path, mended};
    return hs_output_write(saved.path, mended, error);
}

static void read_committed(hs_profile *out, const hs_check_file *file)
{
    hs_rule_file rules;
    hs_error ignored;
    if (hs_rule_file_read(&rules, out->arena, &(hs_file){file->file.path, file->committed},
                          &ignored))
        hs_rule_file_collect(out, &(hs_rule_lines){0}, &rules);
}

bool hs_check_rules(hs_checker *check, hs_check_file file, bool needs_committed, hs_error *error)
{
    hs_findings *findings = check->checked.findings;
    hs_rule_file rules;
    hs_error failure = {0};
    if (!hs_build_set_runtime(check->checked.build, &hs_android_runtime, file.file.path, error) ||
        (check->request->fixes && !fix(check, &file, error)))
        return false;
    if (!hs_rule_file_read(&rules, check->arena, &file.file, &failure)) {
        hs_findings_add_failure(findings, file.file.path, "syntax", &failure);
        check->has_unread = true;
        return true;
    }
    check->has_unread = check->has_unread || rules.has_fatal_problem;
    bool is_startup = strcmp(hs_path_name(file.resolved), "startup-prof.txt") == 0;
    bool is_for_gradle = file.is_packed || hs_check_is_gradle_path(file.resolved);
    hs_rules_use use = is_startup ? HS_FOR_STARTUP : HS_FOR_BASELINE;
    hs_check_form(findings, &rules, check->settings->order, is_for_gradle ? use : HS_FOR_HOTSET);
    if (!file.staged && hs_check_is_misplaced_path(file.resolved))
        hs_note("the Android Gradle plugin does not read %s; move it into %s/", file.file.path,
                hs_path_join(check->arena, hs_path_folder(check->arena, file.file.path),
                             "baselineProfiles"));
    hs_check_removed(findings, &rules, check->removed);
    size_t wildcard_count = check->checked.wildcards.count, rule_count = check->matching.rules;
    hs_profile profile = hs_check_match_rules(&check->matching, &check->checked, &rules);
    /* A startup profile only orders the classes in dex files. It is not compiled. */
    if (is_startup) {
        check->checked.wildcards.count = wildcard_count;
        check->startup_rules += check->matching.rules - rule_count;
        hs_profile_unite(&check->startup, &profile);
        HS_PUSH(check->arena, &check->startup_paths, file.file.path);
        return true;
    }
    hs_checked_part part = {file,
                            profile,
                            {check->arena},
                            .has_wildcards = check->checked.wildcards.count > wildcard_count};
    if (needs_committed)
        read_committed(&part.committed, &file);
    hs_checked_add_part(&check->checked, part);
    return true;
}
