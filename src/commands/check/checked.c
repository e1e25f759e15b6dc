#include "commands/check/checked.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/required.h"

/* So many rules do not miss an app by chance. */
enum { LEAST_TO_SUSPECT_MINIFYING = 20 };

bool hs_check_read_profile(hs_profile *out, hs_build *build, const hs_file *file, hs_error *error)
{
    hs_inputs inputs;
    bool is_read = hs_inputs_read_file(&inputs, build, file, error);
    *out = inputs.profile;
    return is_read;
}

const char *hs_checked_app_name(const hs_checked_profile *checked)
{
    return hs_path_name(checked->build->apps.items[0].path);
}

void hs_check_entries(hs_matching *matching, const hs_checked_profile *checked)
{
    hs_findings *findings = checked->findings;
    hs_texts names = {0};
    for (size_t i = 0; i < checked->profile.entries.count; i++) {
        const hs_entry *entry = &checked->profile.entries.items[i];
        matching->rules += entry->presence != HS_UNCHECKED;
        if (entry->presence == HS_ABSENT || entry->presence == HS_UNLISTED)
            HS_PUSH(findings->arena, &names, entry->name);
    }
    matching->unmatched += names.count;
    if (names.count)
        hs_findings_add(findings, checked->path, 1, HS_WARNING, "unmatched",
                        hs_format(findings->arena, "%s lacks %s of its entries",
                                  hs_checked_app_name(checked),
                                  hs_format_count(findings->arena, names.count)));
    for (size_t i = 0; i < names.count; i++)
        hs_findings_add(findings, checked->path, 1, HS_NOTE, "unmatched",
                        hs_format(findings->arena, "there is no %.*s", HS_SHOW(names.items[i])))
            ->rule = names.items[i];
}

void hs_check_matching(const hs_checked_profile *checked, hs_matching matching)
{
    hs_arena *arena = checked->findings->arena;
    const hs_settings *settings = checked->build->settings;
    bool seems_minified = matching.rules >= LEAST_TO_SUSPECT_MINIFYING &&
                          matching.unmatched * 10 > matching.rules * 9 &&
                          !checked->build->mapping.path && checked->build->runtime->takes_mapping &&
                          !checked->build->is_library;
    const char *excess = NULL;
    if (matching.unmatched > settings->max_unmatched)
        excess = hs_format(arena, ", and max-unmatched is %u", settings->max_unmatched);
    else if (matching.unmatched * 100 > matching.rules * settings->max_unmatched_percent)
        excess =
            hs_format(arena, ", and max-unmatched-percent is %u", settings->max_unmatched_percent);
    if (excess || seems_minified)
        hs_findings_add(
            checked->findings, checked->path, 1, excess ? HS_ERROR : HS_WARNING, "unmatched-total",
            hs_format(arena, "%s lacks %s of %s%s%s", hs_checked_app_name(checked),
                      hs_format_count(arena, matching.unmatched),
                      hs_format_noun(arena, matching.rules, "rule"), excess ? excess : "",
                      seems_minified ? "; if it is minified, give its --mapping" : ""));
}

void hs_check_short_names(const hs_checked_profile *checked)
{
    const char *doubt = hs_build_doubt_names(checked->build, &checked->profile);
    if (doubt)
        hs_findings_add(checked->findings, checked->path, 1, HS_WARNING, "minified", doubt);
}

bool hs_check_required(const hs_checked_profile *checked, hs_error *error)
{
    hs_arena *arena = checked->findings->arena;
    const hs_strings *all = &checked->build->settings->required_rules;
    /* A package is otherwise checked by index, for which its names do not matter. */
    if (all->count && checked->is_compiled)
        hs_check_short_names(checked);
    for (size_t i = 0; i < all->count; i++) {
        const char *text = all->items[i], *lack;
        if (!hs_required_find_lack(&lack, checked->build, text, &checked->profile,
                                   &checked->wildcards, error))
            return false;
        if (lack)
            hs_findings_add(checked->findings, checked->path, 1, HS_ERROR, "required",
                            hs_format(arena, "the required rule %s %s", text, lack))
                ->rule = hs_text_of(text);
    }
    return true;
}

void hs_check_limit(const hs_checked_profile *checked, uint64_t size, const char *what,
                    uint32_t limit, const char *key)
{
    hs_arena *arena = checked->findings->arena;
    if (limit != HS_NO_LIMIT && size > limit)
        hs_findings_add(checked->findings, checked->path, 1, HS_ERROR, "budget",
                        hs_format(arena, "the profile has %s %s, %s more than %s (%s)",
                                  hs_format_count(arena, size), what,
                                  hs_format_count(arena, size - limit), key,
                                  hs_format_count(arena, limit)));
}

void hs_check_method_count(const hs_checked_profile *checked, uint64_t count)
{
    hs_check_limit(checked, count, "methods", checked->build->settings->max_methods, "max-methods");
}

void hs_check_methods(const hs_checked_profile *checked)
{
    size_t count = 0;
    for (size_t i = 0; i < checked->profile.entries.count; i++) {
        const hs_entry *entry = &checked->profile.entries.items[i];
        count += entry->kind == HS_METHOD && entry->presence != HS_ABSENT;
    }
    hs_check_method_count(checked, count);
}
