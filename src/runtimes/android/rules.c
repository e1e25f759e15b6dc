/* Android's rules, as people write them in a file or a setting. */
#include "formats/art/candidates.h"
#include "formats/art/consumers.h"
#include "formats/art/rule_file.h"
#include "runtimes/android/build.h"

static hs_list_line split_line(hs_arena *arena, hs_text line)
{
    hs_rule rule;
    hs_rule_parse(&rule, line);
    if (rule.kind == HS_RULE_NONE || hs_rule_is_pattern(&rule))
        return (hs_list_line){rule.kind != HS_RULE_NONE};
    hs_text code = hs_text_trim(hs_text_slice(line, 0, hs_text_find(line, '#')));
    size_t end = hs_text_has(line, '#') ? (size_t)(code.data - line.data) + code.size : line.size;
    return (hs_list_line){true, hs_name_to_utf8(arena, rule.name), hs_text_from(line, end)};
}

static bool match_among(hs_profile *out, const hs_rule_lines *patterns, const hs_profile *among,
                        hs_error *error)
{
    hs_candidates candidates = {.names.arena = out->arena};
    for (size_t i = 0; i < among->entries.count; i++) {
        const hs_entry *entry = &among->entries.items[i];
        if (entry->kind == HS_CLASS)
            hs_candidates_add_class(&candidates, entry->name);
        else
            hs_candidates_add_method(&candidates, entry->name, (hs_dex_ref){0}, true);
    }
    for (size_t i = 0; i < patterns->count; i++)
        hs_candidates_choose(&candidates, &patterns->items[i].rule);
    hs_candidates_collect(out, &candidates);
    return hs_candidates_check(&candidates, error);
}

static bool match_wildcards(hs_profile *out, const hs_file *list, const hs_profile *among,
                            hs_build *build, hs_error *error)
{
    hs_android_build *android = hs_android_build_of(build);
    hs_rule_lines patterns = {0}, idle = {0};
    hs_rule_file rules;
    if ((!among && !android) || !(hs_text_has(list->bytes, '*') || hs_text_has(list->bytes, '?')))
        return true;
    if (!hs_rule_file_read(&rules, out->arena, list, error))
        return false;
    hs_rule_file_collect(&(hs_profile){out->arena}, &patterns, &rules);
    if (!(among ? match_among(out, &patterns, among, error)
                : hs_art_expand(out, &idle, &patterns, &android->symbols, error)))
        return hs_fail_in(error, "%s", list->path);
    /* Reading the file has only said which match nothing in the old build. */
    if (build->old && idle.count)
        hs_warn("%s:%zu: this wildcard rule matches nothing in the new app, and is not renamed%s",
                list->path, idle.items[0].number, idle.count > 1 ? "; nor are some others" : "");
    return true;
}

/* Macrobenchmark puts its test's name in front, and in a second copy the time behind. */
static bool names_startup_list(const char *name)
{
    hs_text text = hs_text_of(name);
    return hs_text_ends(text, HS_TEXT("startup-prof.txt")) ||
           (hs_text_contains(text, HS_TEXT("startup-prof-")) &&
            hs_text_ends(text, HS_TEXT(".txt")));
}

const hs_rule_syntax hs_android_rules = {
    .split_line = split_line,
    .match_wildcards = match_wildcards,
    .names_startup_list = names_startup_list,
    .fits_startup_list = hs_art_fits_startup_list,
};
