#include "commands/check/android/unmatched.h"

#include "base/sort.h"
#include "commands/check/android/nearest.h"
#include "engine/build.h"
#include "formats/art/bind.h"
#include "formats/dex/synthetic.h"
#include "runtimes/android/build.h"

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

static void report_package(const hs_checked_profile *checked, const hs_rule_file *rules,
                           const package *group, hs_nearest *nearest)
{
    hs_findings *findings = checked->findings;
    hs_buffer dotted = {findings->arena};
    hs_buffer_replacing(&dotted, hs_text_slice(group->prefix, 1, group->prefix.size - 1), '/', '.');
    hs_text name = hs_buffer_view(&dotted);
    const char *text =
        hs_format(findings->arena, "%s of %.*s %s nothing in %s%s",
                  hs_format_noun(findings->arena, group->lines.count, "rule"),
                  HS_SHOW(name.size ? name : HS_TEXT("the default package")),
                  group->lines.count == 1 ? "matches" : "match", hs_checked_app_name(checked),
                  checked->build->mapping.path ? " or its mapping" : "");
    hs_findings_add(findings, rules->file.path, group->lines.items[0], HS_WARNING, "unmatched",
                    text)
        ->package = name;
    for (size_t i = 0; i < group->lines.count; i++) {
        const hs_written_line *line = &rules->lines.items[group->lines.items[i] - 1];
        hs_text near = hs_nearest_find(nearest, &line->rule);
        text = hs_format(findings->arena, "there is no %.*s%s%.*s", HS_SHOW(line->rule.name),
                         near.data ? "; the nearest is " : "", HS_SHOW(near));
        hs_finding *note = hs_findings_add(findings, rules->file.path, group->lines.items[i],
                                           HS_NOTE, "unmatched", text);
        note->package = name;
        note->rule = line->code;
        note->nearest = near;
    }
}

static void report(const hs_checked_profile *checked, const hs_rule_file *rules,
                   const hs_bits *numbers)
{
    hs_arena *arena = checked->findings->arena;
    hs_names prefixes = {arena};
    HS_LIST(package) packages = {0};
    HS_EACH_BIT (number, numbers) {
        hs_text owner = hs_descriptor_element(rules->lines.items[number - 1].rule.parts.owner);
        uint32_t at = hs_names_add(&prefixes, hs_class_package(owner));
        if (at >= packages.count)
            HS_PUSH(arena, &packages, (package){hs_class_package(owner)});
        HS_PUSH(arena, &packages.items[at].lines, number);
    }
    HS_SORT(&packages, largest_first);
    hs_nearest nearest = {&hs_android_build_of(checked->build)->symbols};
    for (size_t i = 0; i < packages.count; i++)
        report_package(checked, rules, &packages.items[i], &nearest);
}

/* A shrinker inlines many methods of the classes that it keeps, so a rule for a method of such a
 * class is not reported. */
static bool is_known(const hs_profile *bound, const hs_rule *rule, hs_symbols *symbols)
{
    if (hs_rule_is_pattern(rule))
        return symbols->mapping && hs_symbols_knows_class(symbols, rule->parts.owner);
    const hs_entry *entry =
        hs_profile_find(bound, hs_rule_entry_kind(rule), hs_name_to_utf8(bound->arena, rule->name));
    return entry && entry->presence >= HS_SHRUNK;
}

hs_profile hs_check_match_rules(hs_matching *matching, hs_checked_profile *checked,
                                const hs_rule_file *rules)
{
    hs_arena *arena = checked->findings->arena;
    hs_android_build *android = hs_android_build_of(checked->build);
    hs_profile profile = {arena};
    hs_rule_lines patterns = {0}, idle = {0};
    hs_rule_file_collect(&profile, &patterns, rules);
    if (!android) {
        for (size_t i = 0; i < patterns.count; i++)
            HS_PUSH(arena, &checked->wildcards,
                    rules->lines.items[patterns.items[i].number - 1].text);
        return profile;
    }
    hs_error error = {0};
    hs_art_mark_if_recorded(&profile, &android->symbols);
    if (!hs_art_expand(&profile, &idle, &patterns, &android->symbols, &error)) {
        hs_findings_add_failure(checked->findings, rules->file.path, "syntax", &error);
        return profile;
    }
    hs_build_bind(&profile, checked->build);

    hs_bits idle_lines = {0}, unmatched = {0};
    for (size_t i = 0; i < idle.count; i++)
        hs_bits_add(&idle_lines, arena, (uint32_t)idle.items[i].number);
    for (uint32_t number = 1; number <= rules->lines.count; number++) {
        const hs_written_line *line = &rules->lines.items[number - 1];
        if (line->rule.kind == HS_RULE_NONE || line->repeats)
            continue;
        bool has_chosen = hs_rule_is_pattern(&line->rule) && !hs_bits_has(&idle_lines, number);
        bool is_matched = has_chosen || is_known(&profile, &line->rule, &android->symbols);
        if (!is_matched && hs_synthetic_is_possible(&android->symbols, line->rule.name)) {
            checked->findings->synthetic_rules++;
            continue;
        }
        matching->rules++;
        if (!is_matched)
            hs_bits_add(&unmatched, arena, number);
    }
    hs_matching_add_unmatched(matching, rules->file.path, hs_bits_count(&unmatched));
    report(checked, rules, &unmatched);
    return profile;
}
