#include "commands/check/target.h"

#include "commands/check/android/gradle.h"
#include "commands/check/android/kinds.h"
#include "commands/check/android/library.h"
#include "commands/check/android/package.h"
#include "commands/check/android/rules.h"
#include "commands/check/android/size.h"
#include "commands/check/collapse.h"
#include "engine/build.h"

static bool is_changed(const hs_check_files *files)
{
    for (size_t i = 0; files->staged && i < files->all.count; i++)
        if (!hs_text_equal(files->all.items[i].committed, files->all.items[i].file.bytes))
            return true;
    return false;
}

/* A profile in any format but text rules. */
static void check_other(hs_checker *check, const hs_check_file *file)
{
    hs_checked_profile own = {check->checked.findings, check->checked.build, file->file.path};
    hs_error failure = {0};
    bool lacks_names;
    bool is_sound = hs_check_binary(&lacks_names, &own, &file->file, &failure);
    if (is_sound && lacks_names) {
        hs_note("%s has no names without its --app, so only its form and size are checked",
                own.path);
    } else if (is_sound && hs_check_read_profile(&own.profile, own.build, &file->file, &failure)) {
        hs_check_entries(&check->matching, &own);
        hs_checker_add_part(check, (hs_checked_part){*file, own.profile});
    } else {
        hs_findings_add_failure(own.findings, own.path, "syntax", &failure);
        check->has_unread = true;
    }
}

static bool check_whole(hs_checker *check, const hs_check_files *files, hs_error *error)
{
    hs_checked_profile *checked = &check->checked;
    const hs_settings *target = check->settings;
    if (!hs_build_use_default_runtime(checked->build, error))
        return false;
    hs_check_matching(checked, check->matching);
    if (!checked->is_compiled)
        hs_check_short_names(checked);
    hs_check_methods(checked);
    if (!hs_check_size(checked, error))
        return false;
    if (target->max_code_bytes != HS_NO_LIMIT && target->apps.count == 0 && !files->staged)
        hs_note("max-code-bytes is not checked, since there is no app");
    /* A bad line has been reported. The checks below would only report its absence again. */
    if (check->has_unread)
        return true;
    if (!hs_check_required(checked, error))
        return false;
    if (files->staged)
        hs_check_against_head(check);
    const hs_settings *flags = check->request->flags;
    bool is_compared = !files->staged || flags->reference || flags->base;
    return !is_compared || hs_check_against_reference(check, checked, &check->parts, error);
}

static void tell_missing_app(hs_findings *findings, const char *app)
{
    const char *built = hs_check_find_built_instead(findings->arena, app);
    if (!built) {
        hs_note("%s is not built, so no rule is matched against it", app);
        return;
    }
    hs_findings_add_file(findings, app);
    hs_findings_add(findings, app, 1, HS_ERROR, "app",
                    hs_format(findings->arena,
                              "this is missing, but the build has made %s beside it; correct "
                              "`app` in hotset.yaml",
                              built));
}

/* hotset.yaml names what a build makes, and the check may come before the build. */
static void drop_unbuilt(hs_settings *target, hs_findings *findings,
                         const hs_check_request *request)
{
    const hs_settings *flags = request->flags;
    if (!flags->reference && target->reference &&
        hs_file_kind_of(target->reference) == HS_FILE_MISSING) {
        target->reference = NULL;
        target->store = "none";
    }
    for (size_t i = 0; flags->apps.count == 0 && i < target->apps.count; i++) {
        if (!request->is_staged && hs_file_kind_of(target->apps.items[i]) != HS_FILE_MISSING)
            continue;
        if (!request->is_staged)
            tell_missing_app(findings, target->apps.items[i]);
        target->apps = (hs_strings){0};
        target->mapping = flags->mapping;
    }
}

typedef enum file_kind { PACKAGE, LIBRARY, RULES, OTHER, KIND_COUNT } file_kind;

static file_kind kind_of(hs_arena *arena, const hs_file *file)
{
    if (hs_check_is_package(arena, file))
        return PACKAGE;
    if (hs_check_is_library(arena, file))
        return LIBRARY;
    return hs_check_holds_rules(file) ? RULES : OTHER;
}

bool hs_check_target(hs_findings *findings, const hs_check_request *request, hs_settings target,
                     const hs_check_files *files, const struct hs_removed *removed,
                     hs_stores *stores, hs_error *error)
{
    hs_arena *arena = findings->arena;
    drop_unbuilt(&target, findings, request);
    target.force = true; /* a profile that does not fit the app is a finding here */
    target.skip_bad = false;
    target.min_share = 0;
    findings->is_strict = target.strict;

    hs_settings for_rules = target;
    file_kind *kinds = HS_NEW(arena, file_kind, files->all.count);
    hs_strings paths[KIND_COUNT] = {0};
    for (size_t i = 0; i < files->all.count; i++) {
        kinds[i] = kind_of(arena, &files->all.items[i].file);
        HS_PUSH(arena, &paths[kinds[i]], files->all.items[i].file.path);
    }
    /* Rules are matched against a package that is named beside them, or else the libraries. */
    if (for_rules.apps.count == 0 && !files->staged)
        for_rules.apps =
            paths[PACKAGE].count ? (hs_strings){paths[PACKAGE].items, 1} : paths[LIBRARY];
    hs_build build;
    hs_checker check = {arena,
                        request,
                        &target,
                        removed,
                        {findings, &build, target.config ? target.config : ".", {arena}},
                        .stores = stores};
    if (!hs_build_open(&build, arena, &for_rules, error))
        return false;
    bool needs_committed = is_changed(files), is_checked = true;
    for (size_t i = 0; is_checked && i < files->all.count; i++) {
        const hs_check_file *file = &files->all.items[i];
        hs_findings_add_file(findings, file->file.path);
        if (kinds[i] == PACKAGE)
            is_checked = hs_check_package(&check, file, files, error);
        else if (kinds[i] == LIBRARY && paths[PACKAGE].count == 0)
            is_checked = hs_check_library(&check, *file, files->all.count == 1, error);
        else if (kinds[i] == RULES)
            is_checked = hs_check_rules(&check, *file, needs_committed, error);
        else if (kinds[i] == OTHER)
            check_other(&check, file);
    }
    if (!is_checked || !hs_check_apps(&check, files, error))
        return false;
    return (files->all.count && check.parts.count + check.matching.rules == 0) ||
           check_whole(&check, files, error);
}
