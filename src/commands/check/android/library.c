#include "commands/check/android/library.h"

#include "base/path.h"
#include "commands/check/android/rules.h"
#include "formats/dex/library.h"

bool hs_check_library(hs_checker *check, hs_check_file file, bool is_alone, hs_error *error)
{
    hs_findings *findings = check->checked.findings;
    hs_file rules;
    hs_error failure = {0};
    if (!hs_library_has_rules(file.file.bytes)) {
        if (is_alone)
            hs_findings_add(findings, file.file.path, 1, HS_ERROR, "embedded",
                            "there are no rules in it: an AAR has them in " HS_LIBRARY_RULES);
        else
            hs_note("%s has no rules of its own", file.file.path);
        return true;
    }
    if (!hs_library_read_rules(&rules, check->arena, &file.file, &failure)) {
        hs_findings_add_failure(findings, file.file.path, "syntax", &failure);
        check->has_unread = true;
        return true;
    }
    file.file = (hs_file){file.file.path, rules.bytes};
    file.is_packed = true;
    return hs_check_rules(check, file, false, error);
}

bool hs_check_library_apps(hs_checker *check, hs_error *error)
{
    const hs_build *build = check->checked.build;
    /* As with a package, one that only hotset.yaml names need not have a profile yet. */
    bool is_alone = build->apps.count == 1 && check->request->flags->apps.count;
    for (const hs_file *app = build->apps.items; app < build->apps.items + build->apps.count;
         app++) {
        hs_check_file file = {*app, hs_path_resolve(check->arena, app->path)};
        hs_findings_add_file(check->checked.findings, app->path);
        if (!hs_check_library(check, file, is_alone, error))
            return false;
    }
    return true;
}
