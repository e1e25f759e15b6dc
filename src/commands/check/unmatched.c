/* Rules that match nothing in the app. */
#include "base/path.h"
#include "commands/check/nearest.h"
#include "commands/check/subject.h"
#include "engine/build.h"
#include "runtimes/android/build.h"

/* So many rules do not miss an app by chance. */
enum { LEAST_FOR_A_MISFIT = 20 };

typedef struct package {
    hs_text prefix;
    HS_LIST(size_t) lines;
} package;

static int largest_first(const void *left, const void *right)
{
    const package *a = left, *b = right;
    int order = HS_ORDER(b->lines.count, a->lines.count);
    return order ? order : hs_text_compare(a->prefix, b->prefix);
}

static const char *app_name(const hs_subject *subject)
{
    return hs_path_name(subject->build->apps.items[0].path);
}

static void report_package(const hs_subject *subject, const hs_sheet *sheet, const package *group,
                           hs_nearest *nearest)
{
    hs_findings *findings = subject->findings;
    hs_buffer dotted = {findings->arena};
    hs_buffer_replacing(&dotted, hs_text_slice(group->prefix, 1, group->prefix.size - 1), '/', '.');
    hs_text name = hs_buffer_view(&dotted);
    const char *text = hs_format(findings->arena, "%s of %.*s %s nothing in %s%s",
                                 hs_format_noun(findings->arena, group->lines.count, "rule"),
                                 HS_SHOW(name.size ? name : HS_TEXT("the default package")),
                                 group->lines.count == 1 ? "matches" : "match", app_name(subject),
                                 subject->build->mapping.path ? " or its mapping" : "");
    hs_findings_add(findings, sheet->file.path, group->lines.items[0], HS_WARNING, "unmatched",
                    text)
        ->package = name;
    for (size_t i = 0; i < group->lines.count; i++) {
        const hs_sheet_line *line = &sheet->lines.items[group->lines.items[i] - 1];
        hs_text near = hs_nearest_find(nearest, &line->rule);
        text = hs_format(findings->arena, "there is no %.*s%s%.*s", HS_SHOW(line->rule.name),
                         near.data ? "; the nearest is " : "", HS_SHOW(near));
        hs_finding *note = hs_findings_add(findings, sheet->file.path, group->lines.items[i],
                                           HS_NOTE, "unmatched", text);
        note->package = name;
        note->rule = line->code;
        note->nearest = near;
    }
}

static void report(const hs_subject *subject, const hs_sheet *sheet, const hs_bits *numbers)
{
    hs_arena *arena = subject->findings->arena;
    hs_names prefixes = {arena};
    HS_LIST(package) packages = {0};
    HS_EACH_BIT (number, numbers) {
        hs_text owner = hs_descriptor_element(sheet->lines.items[number - 1].rule.parts.owner);
        uint32_t at = hs_names_add(&prefixes, hs_class_package(owner));
        if (at >= packages.count)
            HS_PUSH(arena, &packages, (package){hs_class_package(owner)});
        HS_PUSH(arena, &packages.items[at].lines, number);
    }
    HS_SORT(&packages, largest_first);
    hs_nearest nearest = {&hs_android_build_of(subject->build)->symbols};
    for (size_t i = 0; i < packages.count; i++)
        report_package(subject, sheet, &packages.items[i], &nearest);
}

/* A shrinker inlines many methods of the classes that it keeps, so those are not held against a
 * rule. */
static bool is_known(const hs_profile *bound, const hs_rule *rule, hs_symbols *symbols)
{
    if (hs_rule_is_pattern(rule))
        return symbols->mapping && hs_symbols_knows_class(symbols, rule->parts.owner);
    const hs_entry *entry =
        hs_profile_find(bound, hs_sheet_kind_of(rule), hs_name_to_utf8(bound->arena, rule->name));
    return entry && entry->presence >= HS_SHRUNK;
}

hs_profile hs_check_match(hs_matching *matching, hs_subject *subject, const hs_sheet *sheet)
{
    hs_arena *arena = subject->findings->arena;
    hs_android_build *android = hs_android_build_of(subject->build);
    hs_profile profile = {arena};
    hs_rule_lines patterns = {0}, idle = {0};
    hs_sheet_collect(&profile, android ? &patterns : &subject->patterns, sheet);
    if (!android)
        return profile;
    hs_error error = {0};
    if (!hs_art_expand(&profile, &idle, &patterns, &android->symbols, &error)) {
        hs_findings_add_failure(subject->findings, subject->path, "syntax", &error);
        return profile;
    }
    hs_build_bind(&profile, subject->build);

    hs_bits idle_lines = {0}, unmatched = {0};
    for (size_t i = 0; i < idle.count; i++)
        hs_bits_add(&idle_lines, arena, (uint32_t)idle.items[i].number);
    for (uint32_t number = 1; number <= sheet->lines.count; number++) {
        const hs_sheet_line *line = &sheet->lines.items[number - 1];
        if (line->rule.kind == HS_RULE_NONE || line->repeats)
            continue;
        matching->rules++;
        bool has_chosen = hs_rule_is_pattern(&line->rule) && !hs_bits_has(&idle_lines, number);
        if (!has_chosen && !is_known(&profile, &line->rule, &android->symbols))
            hs_bits_add(&unmatched, arena, number);
    }
    matching->unmatched += hs_bits_count(&unmatched);
    report(subject, sheet, &unmatched);
    return profile;
}

void hs_check_entries(hs_matching *matching, const hs_subject *subject)
{
    hs_findings *findings = subject->findings;
    hs_texts names = {0};
    for (size_t i = 0; i < subject->profile.entries.count; i++) {
        const hs_entry *entry = &subject->profile.entries.items[i];
        matching->rules += entry->presence != HS_UNCHECKED;
        if (entry->presence == HS_ABSENT || entry->presence == HS_UNLISTED)
            HS_PUSH(findings->arena, &names, entry->name);
    }
    matching->unmatched += names.count;
    if (names.count)
        hs_findings_add(findings, subject->path, 1, HS_WARNING, "unmatched",
                        hs_format(findings->arena, "%s lacks %s of its entries", app_name(subject),
                                  hs_format_count(findings->arena, names.count)));
    for (size_t i = 0; i < names.count; i++)
        hs_findings_add(findings, subject->path, 1, HS_NOTE, "unmatched",
                        hs_format(findings->arena, "there is no %.*s", HS_SHOW(names.items[i])))
            ->rule = names.items[i];
}

void hs_check_matching(const hs_subject *subject, hs_matching matching)
{
    hs_arena *arena = subject->findings->arena;
    const hs_settings *settings = subject->build->settings;
    bool is_misfit =
        matching.rules >= LEAST_FOR_A_MISFIT && matching.unmatched * 10 > matching.rules * 9 &&
        !subject->build->mapping.path && subject->build->runtime == &hs_android_runtime;
    const char *excess = NULL;
    if (matching.unmatched > settings->max_unmatched)
        excess = hs_format(arena, ", and max-unmatched is %u", settings->max_unmatched);
    else if (matching.unmatched * 100 > matching.rules * settings->max_unmatched_percent)
        excess =
            hs_format(arena, ", and max-unmatched-percent is %u", settings->max_unmatched_percent);
    if (excess || is_misfit)
        hs_findings_add(
            subject->findings, subject->path, 1, excess ? HS_ERROR : HS_WARNING, "unmatched-total",
            hs_format(arena, "%s lacks %s of %s%s%s", app_name(subject),
                      hs_format_count(arena, matching.unmatched),
                      hs_format_noun(arena, matching.rules, "rule"), excess ? excess : "",
                      is_misfit ? "; if it is minified, give its --mapping" : ""));
}
