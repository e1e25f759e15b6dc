#include "commands/check/android/form.h"

#include "formats/art/consumers.h"

static void check_syntax(hs_findings *findings, const hs_rule_file *rules, size_t number)
{
    const hs_written_line *line = &rules->lines.items[number - 1];
    const char *text = hs_text_starts(line->text, HS_CONFLICT_MARKER)
                           ? "a merge conflict starts here"
                           : hs_format(findings->arena, "%s (column %zu)", line->problem.cause,
                                       line->problem.column);
    hs_findings_add(findings, rules->file.path, number,
                    line->rule.kind == HS_RULE_NONE ? HS_ERROR : HS_WARNING, "syntax", text);
}

/* Macrobenchmark has written a method once for each set of flags, so that is only a warning. */
static void check_repeat(hs_findings *findings, const hs_rule_file *rules, size_t number)
{
    const hs_written_line *line = &rules->lines.items[number - 1];
    bool is_same = line->rule.flags == rules->lines.items[line->repeats - 1].rule.flags;
    const char *text =
        hs_format(findings->arena, "a duplicate of line %zu%s", line->repeats,
                  is_same ? "; --fix removes it" : " with other flags; --fix unites them");
    hs_findings_add(findings, rules->file.path, number, is_same ? HS_ERROR : HS_WARNING,
                    "duplicate", text)
        ->rule = line->code;
}

/* NULL if profgen reads the line as hotset does. */
static const char *find_trouble_for_profgen(hs_arena *arena, const hs_written_line *line)
{
    const hs_rule *rule = &line->rule;
    if (line->code.size + line->comment.size && hs_text_trim(line->text).data != line->text.data)
        return "refuses an indented line";
    if (rule->kind == HS_RULE_NONE)
        return NULL;
    if (hs_text_ends(line->code, HS_TEXT("->*")))
        return "fails on `->*`: write `->**(**)**`";
    if (rule->annotation.size || rule->name.size == 1)
        return "refuses annotations and primitive classes";
    if (rule->caches.size)
        return "drops a rule that has inline caches, method and all";
    if (line->comment.size && rule->kind == HS_RULE_METHOD)
        return "refuses a comment after a method: give it a line of its own";
    const char *refused =
        rule->has_wildcard ? NULL : hs_art_refused_by_profgen(hs_rule_entry_kind(rule), rule->name);
    return refused ? hs_format(arena, "refuses %s", refused) : NULL;
}

/* NULL if R8 reads the line of a startup profile as hotset does. */
static const char *find_trouble_for_r8(hs_arena *arena, const hs_written_line *line)
{
    const hs_rule *rule = &line->rule;
    if (rule->kind == HS_RULE_NONE)
        return NULL;
    bool ends_in_blank =
        !line->comment.size && !rule->caches.size && line->code.size < line->text.size;
    if (line->code.data != line->text.data ||
        (ends_in_blank && hs_text_ends(line->code, HS_TEXT(";"))))
        return "refuses blanks around a rule of a startup profile";
    if (hs_rule_is_pattern(rule) || hs_text_ends(line->code, HS_TEXT("->*")))
        return "takes no wildcards in a startup profile";
    if (rule->annotation.size)
        return "refuses annotations in a startup profile";
    if ((size_t)(rule->name.data - line->code.data) > strlen(hs_flags_spell(rule->flags)))
        return "refuses a rule of a startup profile that has a flag twice";
    const char *refused = hs_art_refused_by_r8(hs_rule_entry_kind(rule), rule->name);
    return refused ? hs_format(arena, "fails on a startup profile with %s", refused) : NULL;
}

static void warn_for_gradle(hs_findings *findings, const hs_rule_file *rules, size_t number,
                            hs_rules_use use, const char *trouble)
{
    const char *reader = use == HS_FOR_STARTUP ? "R8" : "the Android Gradle plugin";
    if (trouble)
        hs_findings_add(findings, rules->file.path, number, HS_WARNING, "gradle",
                        hs_format(findings->arena, "%s %s", reader, trouble));
}

void hs_check_form(hs_findings *findings, const hs_rule_file *rules, const char *order,
                   hs_rules_use use)
{
    bool is_ordered = strcmp(order, "none") != 0;
    size_t above = 0; /* the rule before this one, unless a blank line is between them */
    if (use != HS_FOR_HOTSET && hs_text_starts(rules->file.bytes, HS_BYTE_ORDER_MARK))
        warn_for_gradle(findings, rules, 1, use,
                        "refuses a byte order mark: save the file without one");
    for (size_t number = 1; number <= rules->lines.count; number++) {
        const hs_written_line *line = &rules->lines.items[number - 1];
        if (line->problem.cause)
            check_syntax(findings, rules, number);
        else if (use != HS_FOR_HOTSET)
            warn_for_gradle(findings, rules, number, use,
                            use == HS_FOR_STARTUP
                                ? find_trouble_for_r8(findings->arena, line)
                                : find_trouble_for_profgen(findings->arena, line));
        if (line->repeats) {
            check_repeat(findings, rules, number);
        } else if (line->code.size + line->comment.size == 0) {
            above = 0;
        } else if (is_ordered && line->code.size && !line->problem.is_fatal) {
            if (above &&
                hs_text_compare(hs_written_line_sort_key(&rules->lines.items[above - 1], order),
                                hs_written_line_sort_key(line, order)) > 0)
                hs_findings_add(findings, rules->file.path, number, HS_ERROR, "order",
                                hs_format(findings->arena,
                                          "out of order: it sorts before line %zu; --fix moves it",
                                          above))
                    ->rule = line->code;
            above = number;
        }
    }
}
