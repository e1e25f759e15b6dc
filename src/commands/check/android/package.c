#include "commands/check/android/package.h"

#include "base/path.h"
#include "commands/check/android/embedded.h"
#include "commands/check/android/kinds.h"
#include "commands/check/android/library.h"
#include "commands/check/android/reach.h"
#include "commands/check/android/size.h"
#include "commands/check/collapse.h"
#include "engine/build.h"
#include "runtimes/android/build.h"

static void report_no_profile(hs_findings *findings, const char *path, hs_severity severity)
{
    hs_findings_add(findings, path, 1, severity, "embedded",
                    "there is no baseline profile in it: an APK has one at "
                    "assets/dexopt/baseline.prof, a bundle under BUNDLE-METADATA/");
}

bool hs_check_package(const hs_checker *check, const hs_check_file *file,
                      const hs_check_files *files, hs_error *error)
{
    hs_settings settings = *check->settings;
    settings.apps = settings.dex_locations = (hs_strings){0};
    /* The mapping in hotset.yaml is only known to fit the app that is named there. */
    if (check->settings->apps.count != 1 ||
        !hs_check_file_is_at(check->arena, check->settings->apps.items[0], file))
        settings.mapping = check->request->flags->mapping;
    hs_build build;
    hs_checked_profile checked = {check->checked.findings, &build, file->file.path,
                                  .is_compiled = true};
    bool is_sound;
    if (!hs_build_open_for(&build, check->arena, &settings, &file->file, error))
        return false;
    if (!hs_check_embedded(&is_sound, &checked, &file->file, true))
        report_no_profile(checked.findings, checked.path, HS_ERROR);
    if (is_sound && !hs_check_read_profile(&checked.profile, &build, &file->file, error))
        return false;
    for (size_t i = 0; i < files->all.count; i++)
        if (hs_check_is_library(check->arena, &files->all.items[i].file))
            hs_check_reach(&checked, &files->all.items[i].file);
    if (!is_sound)
        return true;
    if (!hs_check_required(&checked, error))
        return false;
    hs_check_methods(&checked);
    hs_checked_parts whole = {&(hs_checked_part){*file, checked.profile}, 1};
    return hs_check_size(&checked, error) &&
           hs_check_against_reference(check, &checked, &whole, error);
}

static bool has_path(const hs_check_files *files, const char *path)
{
    hs_text resolved = hs_text_of(hs_path_resolve(files->resolved.arena, path));
    return hs_names_find(&files->resolved, resolved) != HS_NONE;
}

bool hs_check_apps(hs_checker *check, const hs_check_files *files, hs_error *error)
{
    hs_checked_profile *checked = &check->checked;
    hs_build *build = checked->build;
    const hs_file *first = build->apps.items, *embedding = NULL;
    bool is_sound = false;
    if (build->runtime != &hs_android_runtime || build->apps.count == 0)
        return true;
    if (build->is_library)
        return files->all.count || hs_check_library_apps(check, error);
    /* The Android Gradle plugin compiles and packages a file of rules even if it has none. */
    bool needs_entries = files->all.count == 0 || check->matching.rules > check->startup_rules;
    for (const hs_file *app = first; !embedding && app < first + build->apps.count; app++) {
        bool is_checked =
            has_path(files, app->path) || has_path(files, hs_path_folder(check->arena, app->path));
        if (!is_checked && hs_zip_recognise(app->bytes) &&
            hs_check_embedded(&is_sound, checked, app, needs_entries))
            embedding = app;
    }
    if (embedding)
        hs_findings_add_file(checked->findings, embedding->path);
    if (files->all.count || !hs_zip_recognise(first->bytes))
        return true;
    checked->path = (embedding ? embedding : first)->path;
    checked->is_compiled = true;
    hs_findings_add_file(checked->findings, checked->path);
    if (!embedding)
        report_no_profile(checked->findings, checked->path,
                          check->request->flags->apps.count ? HS_ERROR : HS_WARNING);
    if (!embedding || !is_sound)
        return true;
    hs_checked_part part = {{*embedding, hs_path_resolve(check->arena, embedding->path)}};
    if (!hs_check_read_profile(&part.profile, build, embedding, error))
        return false;
    hs_checker_add_part(check, part);
    return true;
}
