#include "commands/check/target.h"

#include "base/outputs.h"
#include "base/path.h"
#include "commands/check/form.h"
#include "commands/check/mend.h"
#include "commands/check/subject.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/readers.h"
#include "formats/art/file.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/build.h"
#include "runtimes/android/indexed.h"

typedef struct checker {
    hs_arena *arena;
    const hs_check_request *request;
    const hs_settings *target;
    const hs_removed *removed;
    hs_subject subject;
    hs_matching matching;
    size_t profile_count; /* of the files that the subject is made of */
    hs_profile others;    /* the subject without the reference, which may be one of its files */
    size_t other_count;
    hs_profile committed; /* the subject as HEAD has it */
    bool has_unread;      /* the subject lacks some of what its files were meant to hold */
} checker;

static bool is_same_file(hs_arena *arena, const char *path, const hs_check_file *file)
{
    return path && strcmp(hs_path_resolve(arena, path), file->resolved) == 0;
}

static void add_profile(checker *check, const hs_check_file *file, const hs_profile *profile)
{
    hs_profile_unite(&check->subject.profile, profile);
    if (check->profile_count++ == 0)
        check->subject.path = file->file.path;
    if (!is_same_file(check->arena, check->target->reference, file)) {
        hs_profile_unite(&check->others, profile);
        check->other_count++;
    }
}

/* It is always the work tree's file that is mended: what is staged is the user's to change. */
static bool mend(checker *check, hs_check_file *file, hs_error *error)
{
    hs_file saved = file->file;
    hs_sheet sheet;
    hs_error ignored;
    if (hs_file_kind_of(saved.path) != HS_FILE_REGULAR)
        return true;
    if (file->staged && !hs_file_read(&saved, check->arena, saved.path, error))
        return false;
    /* Of a rule that is on both sides of a merge conflict, the wrong one might stay. */
    if (!hs_sheet_read(&sheet, check->arena, &saved, &ignored) || sheet.has_fatal_problem) {
        hs_note("%s is not mended until its syntax is right", saved.path);
        return true;
    }
    hs_text mended = hs_sheet_mend(check->arena, &sheet, check->target->order);
    if (hs_text_equal(mended, saved.bytes))
        return true;
    HS_PUSH(check->arena, &check->subject.findings->mended, saved.path);
    if (!file->staged)
        file->file = (hs_file){saved.path, mended};
    return hs_output_write(saved.path, mended, error);
}

static void add_committed(checker *check, const hs_check_file *file)
{
    hs_sheet sheet;
    hs_error ignored;
    if (hs_sheet_read(&sheet, check->arena, &(hs_file){file->file.path, file->committed}, &ignored))
        hs_sheet_collect(&check->committed, &(hs_rule_lines){0}, &sheet);
}

static bool is_changed(const hs_check_files *files)
{
    for (size_t i = 0; files->staged && i < files->all.count; i++)
        if (!hs_text_equal(files->all.items[i].committed, files->all.items[i].file.bytes))
            return true;
    return false;
}

static bool check_rules(checker *check, hs_check_file file, bool needs_committed, hs_error *error)
{
    hs_findings *findings = check->subject.findings;
    hs_sheet sheet;
    hs_error failure = {0};
    if (!hs_build_set_runtime(check->subject.build, &hs_android_runtime, file.file.path, error) ||
        (check->request->mends && !mend(check, &file, error)))
        return false;
    if (!hs_sheet_read(&sheet, check->arena, &file.file, &failure)) {
        hs_findings_add_failure(findings, file.file.path, "syntax", &failure);
        check->has_unread = true;
        return true;
    }
    check->has_unread = check->has_unread || sheet.has_fatal_problem;
    hs_check_form(findings, &sheet, check->target->order, hs_check_is_gradle_path(file.resolved));
    hs_check_removed(findings, &sheet, check->removed);
    size_t pattern_count = check->subject.patterns.count;
    hs_profile profile = hs_check_match(&check->matching, &check->subject, &sheet);
    /* That one only orders classes in dex files: it is not compiled. */
    if (strcmp(hs_path_name(file.resolved), "startup-prof.txt") == 0) {
        check->subject.patterns.count = pattern_count;
        return true;
    }
    add_profile(check, &file, &profile);
    if (needs_committed)
        add_committed(check, &file);
    return true;
}

static bool read_profile(hs_profile *out, hs_build *build, const hs_file *file, hs_error *error)
{
    hs_inputs inputs = {build->arena, .takes_empty_files = true};
    hs_inputs_add(&inputs, file);
    bool is_read = hs_inputs_read(&inputs, build, error);
    *out = inputs.profile;
    return is_read;
}

/* A profile in any other format. Without its app, a binary one has no names. */
static void check_other(checker *check, const hs_check_file *file)
{
    hs_subject own = {check->subject.findings, check->subject.build, file->file.path};
    hs_error failure = {0};
    hs_art_embedded found;
    hs_art_profile indexed;
    bool is_sound = hs_art_unwrap(&found, check->arena, &file->file, &failure);
    if (is_sound && found.name) {
        is_sound = hs_art_read_file(&indexed, check->arena, &file->file, &failure);
        if (is_sound)
            hs_check_compiled_size(&own, hs_art_inflated_size(found.profile));
        if (is_sound && own.build->apps.count == 0) {
            hs_check_method_count(&own, hs_art_measure(&indexed).methods);
            hs_note("%s has no names without its --app, so only its form and size are checked",
                    own.path);
            return;
        }
    }
    if (is_sound && read_profile(&own.profile, own.build, &file->file, &failure)) {
        hs_check_entries(&check->matching, &own);
        add_profile(check, file, &own.profile);
        return;
    }
    hs_findings_add_failure(own.findings, own.path, "syntax", &failure);
    check->has_unread = true;
}

/* The files may be just a part of what a reference holds, so a drop only fails who asks for that.
 */
static bool asks_to_compare(const checker *check)
{
    const hs_settings *flags = check->request->flags;
    return flags->reference || flags->base || flags->revision || flags->require_base ||
           check->target->max_drop_percent != HS_NO_LIMIT ||
           (check->target->reference && check->request->files.count);
}

static void report_no_profile(hs_findings *findings, const char *path, hs_severity severity)
{
    hs_findings_add(findings, path, 1, severity, "embedded",
                    "there is no baseline profile in it: an APK has one at "
                    "assets/dexopt/baseline.prof, a bundle under BUNDLE-METADATA/");
}

/* A package is its own app. A mapping of hotset.yaml is only known to fit the app named there. */
static bool check_package(const checker *check, const hs_check_file *file, hs_error *error)
{
    hs_settings settings = *check->target;
    settings.apps = settings.dex_locations = (hs_strings){0};
    if (check->target->apps.count != 1 ||
        !is_same_file(check->arena, check->target->apps.items[0], file))
        settings.mapping = check->request->flags->mapping;
    hs_build build;
    hs_subject subject = {check->subject.findings, &build, file->file.path, .is_compiled = true};
    bool is_sound;
    if (!hs_build_open_for(&build, check->arena, &settings, &file->file, error))
        return false;
    if (!hs_check_embedded(&is_sound, &subject, &file->file))
        report_no_profile(subject.findings, subject.path, HS_ERROR);
    return !is_sound ||
           (read_profile(&subject.profile, &build, &file->file, error) &&
            hs_check_required(&subject, error) && hs_check_budgets(&subject, error) &&
            hs_check_against_reference(&subject, &subject.profile, asks_to_compare(check), error));
}

static bool is_package(hs_arena *arena, const hs_file *file)
{
    hs_dex_sources sources;
    hs_error ignored;
    return hs_zip_recognise(file->bytes) &&
           hs_package_list(&sources, arena, file, 1, &(hs_strings){0}, &ignored);
}

/* Beside rules, an app need not be the one that ships, so its profile is only checked if it is
 * there. With no files, that profile is the subject. */
static bool check_apps(checker *check, const hs_check_files *files, hs_error *error)
{
    hs_subject *subject = &check->subject;
    hs_build *build = subject->build;
    const hs_file *first = build->apps.items, *holder = NULL;
    bool is_sound = false;
    if (build->runtime != &hs_android_runtime || build->apps.count == 0)
        return true;
    for (const hs_file *app = first; !holder && app < first + build->apps.count; app++) {
        hs_text resolved = hs_text_of(hs_path_resolve(check->arena, app->path));
        bool is_checked = hs_names_find(&files->resolved, resolved) != HS_NONE;
        if (!is_checked && hs_zip_recognise(app->bytes) &&
            hs_check_embedded(&is_sound, subject, app))
            holder = app;
    }
    if (holder)
        hs_findings_add_file(subject->findings, holder->path);
    if (files->all.count || !hs_zip_recognise(first->bytes))
        return true;
    subject->path = (holder ? holder : first)->path;
    subject->is_compiled = true;
    hs_findings_add_file(subject->findings, subject->path);
    if (!holder)
        report_no_profile(subject->findings, subject->path,
                          check->request->flags->apps.count ? HS_ERROR : HS_WARNING);
    if (!holder || !is_sound)
        return true;
    check->other_count++;
    bool is_read = read_profile(&subject->profile, build, holder, error);
    check->others = subject->profile;
    return is_read;
}

static bool check_whole(checker *check, const hs_check_files *files, hs_error *error)
{
    hs_subject *subject = &check->subject;
    const hs_settings *target = check->target;
    if (!hs_build_use_default_runtime(subject->build, error))
        return false;
    hs_check_matching(subject, check->matching);
    if (!hs_check_budgets(subject, error))
        return false;
    if (target->max_code_bytes != HS_NO_LIMIT && target->apps.count == 0 && !files->staged)
        hs_note("max-code-bytes is not checked, since there is no app");
    /* What a bad line leaves missing would only repeat its finding. */
    if (check->has_unread)
        return true;
    if (!hs_check_required(subject, error))
        return false;
    if (files->staged) {
        hs_build_bind(&check->committed, subject->build);
        hs_check_drop(subject, &subject->profile, &check->committed, "HEAD", HS_ERROR);
    }
    const hs_settings *flags = check->request->flags;
    bool is_compared = check->other_count && (!files->staged || flags->reference || flags->base);
    return !is_compared ||
           hs_check_against_reference(subject, &check->others, asks_to_compare(check), error);
}

/* hotset.yaml names what a build makes, and the check may come before the build. */
static void drop_unbuilt(hs_settings *target, const hs_check_request *request)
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
            hs_note("%s is not built, so no rule is matched against it", target->apps.items[i]);
        target->apps = (hs_strings){0};
        target->mapping = flags->mapping;
    }
}

bool hs_check_target(hs_findings *findings, const hs_check_request *request, hs_settings target,
                     const hs_check_files *files, const hs_removed *removed, hs_error *error)
{
    hs_arena *arena = findings->arena;
    drop_unbuilt(&target, request);
    target.force = true; /* a profile that does not fit the app is a finding here */
    target.skip_bad = false;
    target.min_share = 0;
    findings->is_strict = target.strict;

    hs_settings for_rules = target;
    bool *are_packages = HS_NEW(arena, bool, files->all.count);
    for (size_t i = 0; i < files->all.count; i++) {
        are_packages[i] = is_package(arena, &files->all.items[i].file);
        /* Named beside a package, rules are matched against that. */
        if (are_packages[i] && for_rules.apps.count == 0 && !files->staged)
            for_rules.apps = (hs_strings){&files->all.items[i].file.path, 1};
    }
    hs_build build;
    checker check = {arena,
                     request,
                     &target,
                     removed,
                     {findings, &build, target.config ? target.config : ".", {arena}},
                     .others.arena = arena,
                     .committed.arena = arena};
    if (!hs_build_open(&build, arena, &for_rules, error))
        return false;
    bool needs_committed = is_changed(files), is_checked = true;
    for (size_t i = 0; is_checked && i < files->all.count; i++) {
        const hs_check_file *file = &files->all.items[i];
        hs_findings_add_file(findings, file->file.path);
        if (are_packages[i])
            is_checked = check_package(&check, file, error);
        else if (hs_reader_of(file->file.bytes) == &hs_art_text_reader)
            is_checked = check_rules(&check, *file, needs_committed, error);
        else
            check_other(&check, file);
    }
    if (!is_checked || !check_apps(&check, files, error))
        return false;
    return (files->all.count && check.profile_count + check.matching.rules == 0) ||
           check_whole(&check, files, error);
}
