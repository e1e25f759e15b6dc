#include "commands/check/android/form.h"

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
static const char *find_trouble_for_profgen(const hs_written_line *line)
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
    return NULL;
}

static void warn_for_gradle(hs_findings *findings, const hs_rule_file *rules, size_t number,
                            const char *trouble)
{
    if (trouble)
        hs_findings_add(findings, rules->file.path, number, HS_WARNING, "gradle",
                        hs_format(findings->arena, "the Android Gradle plugin %s", trouble));
}

void hs_check_form(hs_findings *findings, const hs_rule_file *rules, const char *order,
                   bool is_for_gradle)
{
    bool is_ordered = strcmp(order, "none") != 0;
    size_t above = 0; /* the rule before this one, unless a blank line is between them */
    if (is_for_gradle && hs_text_starts(rules->file.bytes, HS_BYTE_ORDER_MARK))
        warn_for_gradle(findings, rules, 1, "refuses a byte order mark: save the file without one");
    for (size_t number = 1; number <= rules->lines.count; number++) {
        const hs_written_line *line = &rules->lines.items[number - 1];
        if (line->problem.cause)
            check_syntax(findings, rules, number);
        else if (is_for_gradle)
            warn_for_gradle(findings, rules, number, find_trouble_for_profgen(line));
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
