#include "commands/check/target.h"

#include "commands/check/android/dm.h"
#include "commands/check/android/gradle.h"
#include "commands/check/android/kinds.h"
#include "commands/check/android/layout.h"
#include "commands/check/android/library.h"
#include "commands/check/android/missed.h"
#include "commands/check/android/package.h"
#include "commands/check/android/rules.h"
#include "commands/check/android/size.h"
#include "commands/check/budget.h"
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
        hs_check_tell_size(&own);
    } else if (is_sound && hs_check_read_profile(&own.profile, own.build, &file->file, &failure)) {
        hs_check_entries(&check->matching, &own);
        hs_checked_add_part(
            &check->checked,
            (hs_checked_part){*file, own.profile, .is_binary = own.size.compiled_bytes > 0});
    } else {
        hs_findings_add_failure(own.findings, own.path, "syntax", &failure);
        check->has_unread = true;
    }
}

static bool has_text(const hs_checked_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        if (!parts->items[i].is_binary)
            return true;
    return false;
}

static bool check_whole(hs_checker *check, const hs_check_files *files, hs_error *error)
{
    hs_checked_profile *checked = &check->checked;
    const hs_settings *target = check->settings;
    if (!hs_build_use_default_runtime(checked->build, error))
        return false;
    hs_check_matching(checked, check->matching);
    if (!checked->is_compiled && (has_text(&checked->parts) || target->required_rules.count))
        hs_check_short_names(checked);
    hs_check_methods(checked);
    if (!hs_check_size(checked, error))
        return false;
    if (checked->parts.count)
        hs_check_tell_size(checked);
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
    return !is_compared || hs_check_against_reference(check, checked, error);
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
    const hs_strings apps = target->apps;
    for (size_t i = 0; flags->apps.count == 0 && i < apps.count; i++) {
        if (!request->is_staged && hs_file_kind_of(apps.items[i]) != HS_FILE_MISSING)
            continue;
        if (!request->is_staged)
            tell_missing_app(findings, apps.items[i]);
        target->apps = (hs_strings){0};
        target->mapping = flags->mapping;
    }
}

typedef enum file_kind { PACKAGE, SPLIT, DM, LIBRARY, TRACE, RULES, OTHER, KIND_COUNT } file_kind;

typedef struct sorted_files {
    file_kind *kinds; /* of each file */
    hs_strings paths[KIND_COUNT];
} sorted_files;

static file_kind kind_of(hs_arena *arena, const hs_file *file)
{
    if (hs_check_is_package(arena, file))
        return PACKAGE;
    if (hs_check_is_library(arena, file))
        return LIBRARY;
    if (hs_check_is_trace(file))
        return TRACE;
    if (hs_check_holds_rules(file))
        return RULES;
    return hs_check_is_dm(arena, file) ? DM : OTHER;
}

/* Splits that are named beside one base are parts of that app, as for `adb install-multiple`. */
static sorted_files sort_files(hs_arena *arena, const hs_check_files *files)
{
    sorted_files sorted = {HS_NEW(arena, file_kind, files->all.count)};
    bool *is_split = HS_NEW(arena, bool, files->all.count);
    size_t bases = 0;
    for (size_t i = 0; i < files->all.count; i++) {
        sorted.kinds[i] = kind_of(arena, &files->all.items[i].file);
        is_split[i] = !files->staged && hs_check_is_split(arena, &files->all.items[i].file);
        bases += sorted.kinds[i] == PACKAGE && !is_split[i];
    }
    for (size_t i = 0; i < files->all.count; i++) {
        sorted.kinds[i] = is_split[i] && bases == 1 ? SPLIT : sorted.kinds[i];
        HS_PUSH(arena, &sorted.paths[sorted.kinds[i]], files->all.items[i].file.path);
    }
    return sorted;
}

/* Rules are matched against a package that is named beside them, or else the libraries. */
static hs_strings choose_apps(hs_arena *arena, const sorted_files *sorted)
{
    hs_strings apps = {0};
    if (sorted->paths[PACKAGE].count == 0)
        return sorted->paths[LIBRARY];
    HS_PUSH(arena, &apps, sorted->paths[PACKAGE].items[0]);
    for (size_t i = 0; i < sorted->paths[SPLIT].count; i++)
        HS_PUSH(arena, &apps, sorted->paths[SPLIT].items[i]);
    return apps;
}

/* One that goes with another named package is no profile of the rules' app. */
static void check_dm(hs_checker *check, const hs_check_file *file, const hs_strings *packages)
{
    hs_check_named_dm(&check->checked, &file->file, *packages);
    for (size_t i = 0; i < packages->count; i++)
        if (hs_check_dm_is_for(file->file.path, packages->items[i]) &&
            !hs_check_is_base_of(check->checked.build, packages->items[i]))
            return;
    check_other(check, file);
}

static bool check_each(hs_checker *check, const hs_check_files *files, const sorted_files *sorted,
                       hs_error *error)
{
    bool needs_committed = is_changed(files), is_checked = true;
    for (size_t i = 0; is_checked && i < files->all.count; i++) {
        const hs_check_file *file = &files->all.items[i];
        file_kind kind = sorted->kinds[i];
        hs_findings_add_file(check->checked.findings, file->file.path);
        if (kind == PACKAGE)
            is_checked = hs_check_package(check, file, &sorted->paths[SPLIT], files, error);
        else if (kind == LIBRARY && sorted->paths[PACKAGE].count == 0)
            is_checked = hs_check_library(check, *file, files->all.count == 1, error);
        else if (kind == RULES)
            is_checked = hs_check_rules(check, *file, needs_committed, error);
        else if (kind == DM)
            check_dm(check, file, &sorted->paths[PACKAGE]);
        else if (kind == OTHER)
            check_other(check, file);
    }
    return is_checked;
}

/* This comes last, since a startup list may be named after the package that it is for. */
static void check_layouts(hs_checker *check, bool has_rules)
{
    if (has_rules)
        hs_check_layout(check, &check->checked);
    for (size_t i = 0; i < check->embedded.count; i++)
        hs_check_layout(check, check->embedded.items[i]);
    if (check->layouts.texts.count == 0 && check->settings->max_startup_outside_percent < 100 &&
        !check->request->is_staged)
        hs_note("max-startup-outside-percent is not checked: that takes a profile, and an app of "
                "dex files");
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
    sorted_files sorted = sort_files(arena, files);
    if (for_rules.apps.count == 0 && !files->staged)
        for_rules.apps = choose_apps(arena, &sorted);
    hs_build build;
    hs_checker check = {
        arena,
        request,
        &target,
        removed,
        {findings, &build, target.config ? target.config : ".", .profile.arena = arena},
        .startup.arena = arena,
        .layouts.arena = arena,
        .stores = stores};
    if (!hs_build_open(&build, arena, &for_rules, error) ||
        !check_each(&check, files, &sorted, error) || !hs_check_apps(&check, files, error))
        return false;
    bool has_rules = files->all.count == 0 || check.checked.parts.count || check.matching.rules;
    if (has_rules && !check_whole(&check, files, error))
        return false;
    check_layouts(&check, has_rules);
    return hs_check_traces(&check, files, error);
}
