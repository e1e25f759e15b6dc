#include "commands/check/android/missed.h"

#include "commands/check/android/gaps.h"
#include "commands/check/android/kinds.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/readers.h"
#include "runtimes/android/android.h"

enum { SHOWN_PACKAGES = 5, SHOWN_NAMES = 3 };
/* The JIT also compiles a few methods whose compiled code was given up. */
enum { USUAL_RECOMPILED_PERCENT = 10 };

/* A profile that traces are held against. */
typedef struct standard {
    const char *name;
    hs_profile profile;
    hs_build *build;
    bool has_wildcards; /* that no app was there to expand */
} standard;

typedef HS_LIST(standard) standards;

static standard standard_of(const hs_checked_profile *checked)
{
    return (standard){hs_checked_name(checked), checked->profile, checked->build,
                      checked->wildcards.count > 0};
}

static bool add_reference(standards *out, hs_checker *check, hs_error *error)
{
    hs_build *build = check->checked.build;
    hs_check_reference found;
    if (!hs_check_find_reference(&found, build, check->stores, true, error))
        return false;
    if (found.name)
        HS_PUSH(check->arena, out,
                (standard){found.name, found.list.bound, build, found.list.has_open_wildcards});
    return true;
}

/* What is asked for by name comes first. */
static bool choose_standards(standards *out, hs_checker *check, hs_error *error)
{
    const hs_settings *flags = check->request->flags;
    if (!flags->reference && !flags->base && !flags->revision) {
        for (size_t i = 0; i < check->embedded.count; i++)
            HS_PUSH(check->arena, out, standard_of(check->embedded.items[i]));
        if (out->count == 0 && check->checked.parts.count)
            HS_PUSH(check->arena, out, standard_of(&check->checked));
    }
    if (out->count == 0 && !add_reference(out, check, error))
        return false;
    if (out->count || !check->embedding_app || flags->base || flags->revision)
        return true;
    HS_PUSH(check->arena, out,
            (standard){check->embedding_app->path, .build = check->checked.build});
    return hs_check_read_profile(&out->items[0].profile, check->checked.build, check->embedding_app,
                                 error);
}

/* Other files are read by force, since what does not fit is a finding. But the trace of another
 * build would seem to show that nothing was missed. */
static bool read_trace(hs_profile *out, hs_strings *unrecorded, const hs_checker *check,
                       const hs_build *build, const hs_file *file, hs_error *error)
{
    hs_settings settings = *build->settings;
    hs_build unforced = *build;
    settings.force = check->request->flags->force;
    unforced.settings = &settings;
    hs_inputs inputs = {build->arena, .takes_empty_files = true, .gaps = unrecorded};
    hs_inputs_add(&inputs, file);
    bool is_read = hs_inputs_read(&inputs, &unforced, error);
    *out = inputs.profile;
    return is_read;
}

static const char *spell_counts(hs_arena *arena, const size_t counts[HS_KIND_COUNT])
{
    return hs_format(arena, "%s and %s", hs_format_noun(arena, counts[HS_METHOD], "method"),
                     hs_format_noun(arena, counts[HS_CLASS], "class"));
}

static void remark_names(hs_findings *findings, const char *path, const hs_texts *names,
                         size_t shown)
{
    for (size_t i = 0; i < names->count; i++)
        hs_findings_remark(findings, path,
                           hs_format(findings->arena, "    %.*s", HS_SHOW(names->items[i])))
            ->is_detail = i >= shown;
}

static void tell_gaps(hs_findings *findings, const char *path, const hs_gaps *gaps,
                      const standard *against)
{
    hs_arena *arena = findings->arena;
    if (gaps->foreign)
        hs_findings_remark(findings, path,
                           hs_format(arena, "the app lacks %s in it, so it may be of another build",
                                     hs_format_noun(arena, gaps->foreign, "name")));
    hs_findings_remark(findings, path,
                       hs_format(arena, "it shows %s, of which the profile in %s lacks %s",
                                 spell_counts(arena, gaps->shown), against->name,
                                 spell_counts(arena, gaps->missed)));
    for (size_t i = 0; i < gaps->packages.count; i++) {
        const hs_package_gaps *package = &gaps->packages.items[i];
        const hs_texts *methods = &package->names[HS_METHOD], *classes = &package->names[HS_CLASS];
        size_t shown = i < SHOWN_PACKAGES ? SHOWN_NAMES : 0;
        hs_findings_remark(
            findings, path,
            hs_format(arena, "  %.*s: %s",
                      HS_SHOW(package->name.size ? package->name : HS_TEXT("the default package")),
                      spell_counts(arena, (size_t[]){methods->count, classes->count})))
            ->is_detail = !shown;
        remark_names(findings, path, methods, shown);
        remark_names(findings, path, classes, shown - HS_MIN(shown, methods->count));
    }
}

static void hold_to_limit(hs_findings *findings, const char *path, const hs_gaps *gaps,
                          const standard *against, hs_kind kind, uint32_t limit)
{
    hs_arena *arena = findings->arena;
    if (limit == HS_NO_LIMIT || gaps->missed[kind] <= limit)
        return;
    hs_findings_add(
        findings, path, 1, HS_ERROR, "missed",
        hs_format(arena, "it shows %s that the profile in %s lacks, and %s is %u",
                  hs_format_noun(arena, gaps->missed[kind], kind == HS_METHOD ? "method" : "class"),
                  against->name, kind == HS_METHOD ? "max-missed-methods" : "max-missed-classes",
                  limit));
    for (size_t i = 0; i < gaps->packages.count; i++) {
        const hs_package_gaps *package = &gaps->packages.items[i];
        for (size_t n = 0; n < package->names[kind].count; n++) {
            hs_text name = package->names[kind].items[n];
            hs_finding *note = hs_findings_add(findings, path, 1, HS_NOTE, "missed",
                                               hs_format(arena, "it lacks %.*s", HS_SHOW(name)));
            note->package = package->name;
            note->rule = name;
        }
    }
}

static void tell_recompiled(hs_findings *findings, const char *path, const hs_gaps *gaps,
                            const standard *against)
{
    const hs_texts *names = &gaps->recompiled;
    if (names->count == 0)
        return;
    const char *text =
        hs_format(findings->arena, "the JIT compiled %s that the profile in %s has as hot",
                  hs_format_noun(findings->arena, names->count, "method"), against->name);
    if (names->count * 100 > gaps->shown[HS_METHOD] * USUAL_RECOMPILED_PERCENT)
        hs_findings_add(findings, path, 1, HS_WARNING, "not-installed",
                        hs_format(findings->arena,
                                  "%s, so that profile was probably not installed and compiled for "
                                  "this run; in Macrobenchmark, use CompilationMode.Partial",
                                  text));
    hs_findings_remark(findings, path, text);
    remark_names(findings, path, names, SHOWN_NAMES);
}

static void check_trace(const hs_checker *check, const hs_file *file, const standard *against,
                        bool is_first)
{
    hs_findings *findings = check->checked.findings;
    const hs_reader *reader = hs_reader_of(file->bytes);
    hs_profile trace;
    hs_error failure = {0};
    hs_strings unrecorded = {0};
    bool is_read = read_trace(&trace, &unrecorded, check, against->build, file, &failure);
    for (size_t i = 0; is_first && i < unrecorded.count; i++)
        hs_findings_add(findings, file->path, 1, HS_WARNING, "incomplete",
                        hs_format(check->arena, "it %s", unrecorded.items[i]));
    if (!is_read) {
        hs_findings_add_failure(findings, file->path, "syntax", &failure);
        return;
    }
    hs_gaps gaps = hs_gaps_find(against->build, &trace, &against->profile, reader->only_adds);
    hold_to_limit(findings, file->path, &gaps, against, HS_METHOD,
                  check->settings->max_missed_methods);
    hold_to_limit(findings, file->path, &gaps, against, HS_CLASS,
                  check->settings->max_missed_classes);
    tell_gaps(findings, file->path, &gaps, against);
    tell_recompiled(findings, file->path, &gaps, against);
    json_t *figures = json_pack("{so ss so}", "file", hs_json_string(file->path), "kind",
                                reader->name, "profile", hs_json_string(against->name));
    hs_gaps_describe(figures, &gaps);
    hs_findings_add_figures(findings, HS_TRACES, figures);
}

static bool check_usable(const standards *all, const char *trace, hs_error *error)
{
    if (all->count == 0)
        return hs_fail(error, HS_USAGE, "there is no profile to hold %s against", trace) ||
               hs_hint(error, "name the rules or the package beside it, or give --reference, or "
                              "the --target that has a reference");
    return !all->items[0].has_wildcards ||
           hs_fail(error, HS_USAGE, "%s has wildcards, so it takes an app to tell what it lacks",
                   all->items[0].name) ||
           hs_hint(error, "give the build that was traced as --app");
}

bool hs_check_traces(hs_checker *check, const hs_check_files *files, hs_error *error)
{
    standards all = {0};
    for (size_t i = 0; i < files->all.count; i++) {
        const hs_file *file = &files->all.items[i].file;
        if (!hs_check_is_trace(file))
            continue;
        if (all.count == 0 &&
            (!hs_build_set_runtime(check->checked.build, &hs_android_runtime, file->path, error) ||
             !choose_standards(&all, check, error)))
            return false;
        /* The error that left no profile to go by says enough. */
        if (all.count == 0 && check->checked.findings->counts[HS_ERROR])
            return true;
        if (!check_usable(&all, file->path, error))
            return false;
        for (size_t s = 0; s < all.count; s++)
            check_trace(check, file, &all.items[s], s == 0);
    }
    const hs_settings *flags = check->request->flags;
    if (all.count == 0 &&
        (flags->max_missed_methods != HS_NO_LIMIT || flags->max_missed_classes != HS_NO_LIMIT))
        hs_note("the limit on what was missed is not checked, since no trace is given");
    return true;
}
