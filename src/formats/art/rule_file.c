#include "formats/art/rule_file.h"

static hs_text ending_of(hs_text line, const hs_lines *lines)
{
    const char *end = line.data + line.size;
    return (hs_text){end, (size_t)(lines->rest.data - end)};
}

/* Equal for two rules that differ in their flags at most. */
static hs_text identity_of(hs_arena *arena, const hs_rule *rule)
{
    if (rule->annotation.size + rule->caches.size == 0 && rule->kind != HS_RULE_WHOLE_CLASS)
        return rule->name;
    return hs_text_of(hs_format(arena, "%d{%.*s}%.*s+%.*s", rule->kind, HS_SHOW(rule->annotation),
                                HS_SHOW(rule->name), HS_SHOW(rule->caches)));
}

bool hs_rule_file_read(hs_rule_file *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_lines lines;
    hs_names identities = {arena};
    HS_LIST(size_t) first_lines = {0};
    *out = (hs_rule_file){*file};
    if (!hs_lines_open(&lines, file, error))
        return false;
    for (hs_text text; hs_lines_next(&text, &lines);) {
        size_t hash = hs_text_find(text, '#');
        hs_written_line line = {text, ending_of(text, &lines),
                                hs_text_trim(hs_text_slice(text, 0, hash)),
                                hs_text_from(text, hash)};
        line.problem = hs_rule_parse(&line.rule, text);
        if (line.problem.is_fatal)
            out->has_fatal_problem = true;
        if (line.rule.kind != HS_RULE_NONE && !line.problem.cause) {
            uint32_t number = hs_names_add(&identities, identity_of(arena, &line.rule));
            if (number < first_lines.count)
                line.repeats = first_lines.items[number];
            else
                HS_PUSH(arena, &first_lines, lines.number);
        }
        HS_PUSH(arena, &out->lines, line);
    }
    return true;
}

void hs_rule_file_collect(hs_profile *profile, hs_rule_lines *patterns, const hs_rule_file *rules)
{
    for (size_t i = 0; i < rules->lines.count; i++) {
        const hs_rule *rule = &rules->lines.items[i].rule;
        if (rule->kind == HS_RULE_NONE)
            continue;
        if (hs_rule_is_pattern(rule))
            HS_PUSH(profile->arena, patterns, (hs_rule_line){*rule, i + 1});
        else
            hs_profile_add(profile, (hs_entry){hs_name_to_utf8(profile->arena, rule->name),
                                               .kind = (uint8_t)hs_rule_entry_kind(rule),
                                               .flags = rule->flags});
    }
    hs_profile_seal(profile);
}

hs_text hs_written_line_sort_key(const hs_written_line *line, const char *order)
{
    hs_text key = line->code;
    if (strcmp(order, "name") == 0)
        hs_flags_take(&key);
    return key;
}
