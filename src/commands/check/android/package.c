#include "commands/check/android/package.h"

#include "base/path.h"
#include "commands/check/android/installation.h"
#include "commands/check/android/kinds.h"
#include "commands/check/android/library.h"
#include "commands/check/android/reach.h"
#include "commands/check/android/size.h"
#include "commands/check/budget.h"
#include "commands/check/collapse.h"
#include "engine/build.h"
#include "runtimes/android/build.h"

static void report_no_profile(hs_findings *findings, const char *path, hs_severity severity)
{
    hs_findings_add(findings, path, 1, severity, "embedded",
                    "there is no baseline profile in it: an APK has one at "
                    "assets/dexopt/baseline.prof, a bundle under BUNDLE-METADATA/");
}

/* Neither the settings nor the build may move, and the checker keeps them. */
static bool open_package(hs_build **out, const hs_checker *check, const hs_check_file *file,
                         const hs_strings *splits, hs_error *error)
{
    hs_settings *settings = HS_NEW(check->arena, hs_settings, 1);
    *settings = *check->settings;
    settings->apps = settings->dex_locations = (hs_strings){0};
    if (splits->count || hs_file_kind_of(file->file.path) == HS_FILE_FOLDER)
        HS_PUSH(check->arena, &settings->apps, file->file.path);
    for (size_t i = 0; i < splits->count; i++)
        HS_PUSH(check->arena, &settings->apps, splits->items[i]);
    /* The mapping in hotset.yaml is only known to fit the app that is named there. */
    if (check->settings->apps.count != 1 ||
        !hs_check_file_is_at(check->arena, check->settings->apps.items[0], file))
        settings->mapping = check->request->flags->mapping;
    *out = HS_NEW(check->arena, hs_build, 1);
    return hs_build_open_for(*out, check->arena, settings, &file->file, error);
}

static bool add_profile_of(hs_checked_profile *checked, const hs_file *package,
                           const hs_embedded *embedded, hs_error *error)
{
    hs_checked_part part = {{*package, hs_path_resolve(checked->findings->arena, package->path)}};
    if (!hs_check_read_profile(&part.profile, checked->build, package, error))
        return false;
    hs_checked_add_part(checked, part);
    checked->size.compiled_bytes = HS_MAX(checked->size.compiled_bytes, embedded->size);
    return true;
}

bool hs_check_package(hs_checker *check, const hs_check_file *file, const hs_strings *splits,
                      const hs_check_files *files, hs_error *error)
{
    hs_build *build;
    if (!open_package(&build, check, file, splits, error))
        return false;
    const hs_file *base = hs_check_base_of(build);
    hs_checked_profile *checked = HS_NEW(check->arena, hs_checked_profile, 1);
    *checked = (hs_checked_profile){check->checked.findings, build, base->path,
                                    .profile.arena = check->arena, .is_compiled = true};
    hs_embedded embedded = hs_check_embedded(checked, base, true);
    if (!embedded.is_present)
        report_no_profile(checked->findings, base->path, HS_ERROR);
    hs_check_installation(
        checked, base, &embedded,
        hs_check_dms(checked, files, hs_check_is_base_of(check->checked.build, base->path)));
    if (embedded.is_sound && !add_profile_of(checked, base, &embedded, error))
        return false;
    for (size_t i = 0; i < files->all.count; i++)
        if (hs_check_is_library(check->arena, &files->all.items[i].file))
            hs_check_reach(checked, &files->all.items[i].file);
    if (!embedded.is_sound)
        return true;
    HS_PUSH(check->arena, &check->embedded, checked);
    if (!hs_check_required(checked, error))
        return false;
    hs_check_methods(checked);
    if (!hs_check_size(checked, error))
        return false;
    hs_check_tell_size(checked);
    return hs_check_against_reference(check, checked, error);
}

static bool has_path(const hs_check_files *files, const char *path)
{
    return hs_check_files_have(files, path) ||
           hs_check_files_have(files, hs_path_folder(files->resolved.arena, path));
}

/* With no files, what an app embeds is the profile that is checked. */
static bool take_embedded(hs_checker *check, const hs_file *app, const hs_embedded *embedded,
                          hs_error *error)
{
    check->checked.is_compiled = true;
    if (!embedded->is_present)
        report_no_profile(check->checked.findings, app->path,
                          check->request->flags->apps.count ? HS_ERROR : HS_WARNING);
    return !embedded->is_sound || add_profile_of(&check->checked, app, embedded, error);
}

bool hs_check_apps(hs_checker *check, const hs_check_files *files, hs_error *error)
{
    hs_checked_profile *checked = &check->checked;
    hs_build *build = checked->build;
    if (build->runtime != &hs_android_runtime || build->apps.count == 0)
        return true;
    if (build->is_library)
        return files->all.count || hs_check_library_apps(check, error);
    /* The Android Gradle plugin compiles and packages a file of rules even if it has none. */
    bool needs_entries = files->all.count == 0 || check->matching.rules > check->startup_rules;
    const hs_file *base = hs_check_base_of(build), *judged = base;
    bool may_have_others = files->all.count == 0 && hs_check_is_whole_app(build, base);
    hs_embedded own = {0};
    for (const hs_file *app = build->apps.items; app < build->apps.items + build->apps.count;
         app++) {
        if (has_path(files, app->path) || !hs_zip_recognise(app->bytes))
            continue;
        hs_embedded embedded = hs_check_embedded(checked, app, needs_entries);
        hs_dm_versions dms = app == base ? hs_check_dms(checked, files, true) : (hs_dm_versions){0};
        bool is_other_app = may_have_others && app != base && hs_check_is_whole_app(build, app);
        if (embedded.is_present || is_other_app || dms.has_010 || dms.has_015 ||
            (app == base && !files->all.count)) {
            hs_findings_add_file(checked->findings, app->path);
            hs_check_installation(checked, app, &embedded, dms);
        }
        if (is_other_app && !take_embedded(check, app, &embedded, error))
            return false;
        if (!is_other_app && embedded.is_present && (app == base || !own.is_present)) {
            judged = app;
            own = embedded;
        }
    }
    check->embedding_app = own.is_sound ? judged : NULL;
    if (files->all.count || !hs_zip_recognise(judged->bytes))
        return true;
    if (checked->parts.count == 0)
        checked->path = judged->path;
    return take_embedded(check, judged, &own, error);
}
