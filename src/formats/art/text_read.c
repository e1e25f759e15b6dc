#include "formats/art/text.h"

enum { MOST_WARNINGS = 10, SHORT_RULE_BYTES = 100 };

void hs_rule_warn(size_t *count, const hs_lines *lines, hs_rule_problem problem)
{
    if (problem.cause && (*count)++ < MOST_WARNINGS)
        hs_warn("%s:%zu:%zu: %s", lines->path, lines->number, problem.column, problem.cause);
}

void hs_rule_warn_of_rest(size_t count, const hs_lines *lines)
{
    if (count > MOST_WARNINGS)
        hs_warn("%s: and %zu more such lines", lines->path, count - MOST_WARNINGS);
}

static const hs_caches *read_caches(hs_arena *arena, hs_text text)
{
    hs_cache_list list = {0};
    for (hs_rule_cache written; hs_rule_take_cache(&written, &text);) {
        hs_cache cache = {HS_NONE, .declared = written.declared, .state = written.state};
        for (hs_text receiver; hs_rule_take_receiver(&receiver, &written);)
            hs_cache_add_receiver(&cache, hs_name_to_utf8(arena, receiver));
        HS_PUSH(arena, &list, cache);
    }
    return hs_caches_make(arena, &list);
}

static void add_rule(hs_profile *profile, hs_rule_lines *patterns, const hs_rule_line *line)
{
    const hs_rule *rule = &line->rule;
    if (rule->kind == HS_RULE_NONE)
        return;
    if (hs_rule_is_pattern(rule))
        HS_PUSH(profile->arena, patterns, *line);
    else
        hs_profile_add(profile,
                       (hs_entry){hs_name_to_utf8(profile->arena, rule->name),
                                  read_caches(profile->arena, rule->caches),
                                  rule->kind == HS_RULE_CLASS ? HS_CLASS : HS_METHOD, rule->flags});
}

static bool fail_at(hs_error *error, const hs_lines *lines, hs_text line, hs_rule_problem problem,
                    bool is_cut_off)
{
    hs_error_set(
        error, HS_BAD_INPUT, "%s:%zu:%zu: %s", lines->path, lines->number, problem.column,
        is_cut_off ? hs_line_explain(line, "the last line is no whole rule: the file seems cut off")
                   : problem.cause);
    hs_error_set_detail(error, "%.*s", HS_SHOW(hs_text_slice(hs_text_trim(line), 0, 200)));
    if (hs_text_starts(line, HS_CONFLICT_MARKER))
        return hs_hint(error, "resolve the merge conflict");
    return hs_hint(error, "a rule reads `HSPLa/B;->f(I)V` for a method, `La/B;` for a class");
}

/* If `warnings` is NULL, it fails where it would warn. */
static bool read_rules(hs_profile *profile, hs_rule_lines *patterns, size_t *warnings,
                       const hs_file *file, hs_error *error)
{
    hs_lines lines;
    if (!hs_lines_open(&lines, file, error))
        return false;
    HS_RESERVE(profile->arena, &profile->entries, file->bytes.size / SHORT_RULE_BYTES);
    for (hs_text text; hs_lines_next(&text, &lines);) {
        hs_rule_line line = {.number = lines.number};
        hs_rule_problem problem = hs_rule_parse(&line.rule, text);
        bool is_cut_off = problem.cause && line.rule.kind == HS_RULE_NONE && lines.number > 1 &&
                          text.data + text.size == file->bytes.data + file->bytes.size;
        if (problem.is_fatal || is_cut_off || (problem.cause && !warnings))
            return fail_at(error, &lines, text, problem, is_cut_off);
        hs_rule_warn(warnings, &lines, problem);
        add_rule(profile, patterns, &line);
    }
    hs_rule_warn_of_rest(warnings ? *warnings : 0, &lines);
    hs_profile_seal(profile);
    return true;
}

bool hs_art_read_text(hs_profile *profile, hs_rule_lines *patterns, const hs_file *file,
                      hs_error *error)
{
    return read_rules(profile, patterns, &(size_t){0}, file, error);
}

bool hs_art_read_flawless_text(hs_profile *profile, hs_rule_lines *patterns, hs_bytes bytes)
{
    return read_rules(profile, patterns, NULL, &(hs_file){"", bytes}, &(hs_error){0});
}
