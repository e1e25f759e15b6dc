#include "commands/check/android/reach.h"

#include "engine/build.h"
#include "formats/art/find.h"
#include "formats/art/rule_file.h"
#include "formats/dex/library.h"
#include "formats/dex/synthetic.h"
#include "runtimes/android/build.h"

/* R8 and hotset follow a rule through a mapping in slightly different ways. */
enum { MAPPED_TOLERANCE_PERCENT = 5 };

/* A shrinker removes most of a library, so only the rules for what is left can be expected. */
typedef struct reach {
    size_t listed;   /* the library's entries, with wildcards expanded against the app */
    size_t expected; /* those for classes that the app has, and methods that have code in it */
    hs_texts missing;
} reach;

/* The build is of a package or of a library. */
static hs_symbols *symbols_of(const hs_build *build)
{
    return &((hs_android_build *)build->state)->symbols;
}

/* Its form is its author's concern: a line that is no rule has failed the app's build already. */
static bool read_rules(hs_profile *out, hs_build *app, const hs_file *library, hs_error *error)
{
    hs_file text;
    hs_rule_file rules;
    hs_rule_lines patterns = {0};
    *out = (hs_profile){app->arena};
    if (!hs_library_read_rules(&text, app->arena, library, error) ||
        !hs_rule_file_read(&rules, app->arena, &text, error))
        return false;
    if (rules.has_fatal_problem)
        return hs_fail(error, HS_BAD_INPUT,
                       "its " HS_LIBRARY_RULES " has a line that is no rule") ||
               hs_hint(error, "check it by itself to see which");
    hs_rule_file_collect(out, &patterns, &rules);
    return hs_art_expand(out, &(hs_rule_lines){0}, &patterns, symbols_of(app), error);
}

/* False if it has classes, and the app has none of them. Its rules may still match other code. */
static bool is_in_app(hs_symbols *library, hs_symbols *app)
{
    hs_texts classes = {0};
    hs_symbols_list_classes(&classes, library);
    for (size_t i = 0; i < classes.count; i++)
        if (hs_symbols_knows_class(app, classes.items[i]))
            return true;
    return classes.count == 0;
}

/* A class or method that a shrinker has merged into another is in no profile under its own name. */
static bool is_expected(hs_art_finder *find, const hs_entry *entry)
{
    hs_symbols *symbols = find->symbols;
    if (entry->kind == HS_CLASS) {
        hs_text in_dex = hs_symbols_dex_type(symbols, entry->name);
        return hs_app_find_class(&(hs_dex_ref){0}, symbols->app, in_dex) &&
               hs_text_equal(hs_symbols_source_type(symbols, in_dex), entry->name);
    }
    hs_symbols_find_method(&find->found, symbols, entry->name);
    if (find->found.count == 0)
        return false;
    hs_dex_ref method = find->found.items[0];
    return hs_app_dex_at(symbols->app, method.dex)->code_offsets[method.index] != 0;
}

static reach measure(const hs_checked_profile *app, hs_symbols *library, const hs_profile *rules)
{
    hs_art_finder find = {symbols_of(app->build), HS_DIALECT_HOTSET};
    reach found = {rules->entries.count};
    for (size_t i = 0; i < rules->entries.count; i++) {
        const hs_entry *rule = &rules->entries.items[i];
        /* R8 makes and numbers its own synthetic code, after it has read the rules. */
        if (!is_expected(&find, rule) ||
            (find.symbols->mapping && hs_synthetic_is_possible(library, rule->name)))
            continue;
        found.expected++;
        const hs_entry *embedded = hs_profile_find(&app->profile, rule->kind, rule->name);
        if (!embedded || (rule->flags & ~embedded->flags & HS_HOT))
            HS_PUSH(rules->arena, &found.missing, rule->name);
    }
    return found;
}

/* The app's own recording has some of a library's code in any case, so to lack most is an error. */
static void report_missing(const hs_checked_profile *app, const char *path, const reach *found)
{
    hs_arena *arena = app->findings->arena;
    bool lacks_most = found->missing.count * 2 > found->expected;
    hs_findings_add(app->findings, path, 1, lacks_most ? HS_ERROR : HS_WARNING, "unreached",
                    hs_format(arena,
                              "%s rules did not reach the profile of %s, which lacks %s of the %s "
                              "for code that the app has",
                              lacks_most ? "its" : "some of its", app->path,
                              hs_format_count(arena, found->missing.count),
                              hs_format_count(arena, found->expected)));
    for (size_t i = 0; i < found->missing.count; i++)
        hs_findings_add(app->findings, path, 1, HS_NOTE, "unreached",
                        hs_format(arena, "it lacks %.*s", HS_SHOW(found->missing.items[i])))
            ->rule = found->missing.items[i];
}

static void judge(const hs_checked_profile *app, const char *path, hs_symbols *library,
                  const hs_profile *rules)
{
    hs_findings *findings = app->findings;
    hs_symbols *symbols = symbols_of(app->build);
    reach found = measure(app, library, rules);
    size_t tolerance = symbols->mapping ? MAPPED_TOLERANCE_PERCENT : 0;
    const char *advice = symbols->mapping ? "" : "; if it is minified, give its --mapping";
    if (!is_in_app(library, symbols))
        hs_findings_add(findings, path, 1, HS_WARNING, "unused-library",
                        hs_format(findings->arena,
                                  "%s has none of its classes, so none of its rules is expected "
                                  "there%s",
                                  app->path, advice));
    else if (found.missing.count * 100 > found.expected * tolerance)
        report_missing(app, path, &found);
    else if (!symbols->mapping && found.expected * 10 < found.listed)
        hs_findings_add(findings, path, 1, HS_WARNING, "unused-library",
                        hs_format(findings->arena, "%s has the code of only %s of its %s%s",
                                  app->path, hs_format_count(findings->arena, found.expected),
                                  hs_format_noun(findings->arena, found.listed, "rule"), advice));
    else if (found.expected == 0)
        hs_note("%s has no rule for what is left of it in %s", path, app->path);
}

void hs_check_reach(const hs_checked_profile *app, const hs_file *file)
{
    if (!hs_library_has_rules(file->bytes)) {
        hs_note("%s has no rules of its own", file->path);
        return;
    }
    hs_arena *scratch = hs_arena_new();
    hs_settings plain = {0};
    hs_build library;
    hs_profile rules;
    hs_error failure = {0};
    if (read_rules(&rules, app->build, file, &failure) &&
        hs_build_open_for(&library, scratch, &plain, file, &failure))
        judge(app, file->path, symbols_of(&library), &rules);
    else
        hs_findings_add_failure(app->findings, file->path, "syntax", &failure);
    hs_arena_free(scratch);
}
