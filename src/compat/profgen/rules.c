#include "compat/profgen/rules.h"

#include "base/outputs.h"

enum { MOST_SHOWN_BYTES = 1000 };

bool hs_profgen_rules_open(hs_profgen_rules *out, const hs_profgen *job, hs_error *error)
{
    hs_file file;
    *out = (hs_profgen_rules){job->arena};
    return hs_file_read(&file, job->arena, job->profile, error) &&
           hs_lines_open(&out->lines, &file, error);
}

/* In the original's form, which editors and build tools parse: the place, the line, a caret. */
static void show_error(const hs_lines *lines, hs_text line, hs_rule_problem problem)
{
    hs_buffer text = {hs_arena_new()};
    hs_buffer_format(&text, "%s:%zu:%zu error: %s\n", lines->path, lines->number, problem.column,
                     problem.cause);
    line = hs_text_slice(line, 0, MOST_SHOWN_BYTES);
    size_t start = text.size;
    int indent = 0;
    hs_buffer_escape(&text, hs_text_slice(line, 0, problem.column - 1));
    for (size_t i = start; i < text.size; i++)
        indent += ((uint8_t)text.data[i] & 0xc0) != 0x80; /* a column for each character */
    hs_buffer_escape(&text, hs_text_from(line, problem.column - 1));
    hs_buffer_format(&text, "\n%*s^\n", indent, "");
    hs_output_tell(hs_buffer_view(&text));
    hs_arena_free(text.arena);
}

bool hs_profgen_rules_take(hs_rule *out, hs_profgen_rules *rules, hs_text line)
{
    hs_rule_problem problem = hs_rule_parse_as(out, line, HS_DIALECT_PROFGEN);
    if (problem.is_fatal) {
        show_error(&rules->lines, line, problem);
        rules->errors++;
        return false;
    }
    hs_rule_warn(&rules->warnings, &rules->lines,
                 problem.cause ? problem : (hs_rule_problem){hs_rule_check(out), 1});
    rules->with_caches += out->caches.size > 0;
    if (out->kind != HS_RULE_NONE && hs_rule_is_pattern(out))
        HS_PUSH(rules->arena, &rules->patterns, (hs_rule_line){*out, rules->lines.number});
    return out->kind != HS_RULE_NONE && !hs_rule_is_pattern(out);
}

bool hs_profgen_rules_finish(const hs_profgen_rules *rules, hs_error *error)
{
    const char *path = rules->lines.path;
    hs_rule_warn_of_rest(rules->warnings, &rules->lines);
    if (rules->with_caches)
        hs_note("%s: a baseline profile has no inline caches, so those of %s are left out", path,
                hs_format_noun(rules->arena, rules->with_caches, "rule"));
    if (rules->errors == 0)
        return true;
    hs_error_set(error, HS_FINDINGS, "%s has %s", path,
                 hs_format_noun(rules->arena, rules->errors, "bad line"));
    return hs_hint(error, "a rule reads `HSPLa/B;->f(I)V` for a method, `La/B;` for a class");
}

bool hs_profgen_validate(const hs_profgen *job, hs_error *error)
{
    hs_profgen_rules rules;
    if (!hs_profgen_rules_open(&rules, job, error))
        return false;
    for (hs_text line; hs_lines_next(&line, &rules.lines);)
        hs_profgen_rules_take(&(hs_rule){0}, &rules, line);
    return hs_profgen_rules_finish(&rules, error);
}
