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

void hs_checked_add_part(hs_checked_profile *checked, hs_checked_part part)
{
    hs_profile_unite(&checked->profile, &part.profile);
    if (checked->parts.count == 0 || part.profile.entries.count > checked->most_entries) {
        checked->path = part.file.file.path;
        checked->most_entries = part.profile.entries.count;
    }
    HS_PUSH(checked->findings->arena, &checked->parts, part);
}

const char *hs_checked_find_heaviest(const hs_checked_profile *checked,
                                     const hs_checked_parts *parts, hs_weigh *weigh)
{
    const char *path = parts->count ? parts->items[0].file.file.path : checked->path;
    uint64_t most = 0;
    for (size_t i = 0; parts->count > 1 && i < parts->count; i++) {
        uint64_t weight = weigh(checked, &parts->items[i]);
        path = weight > most ? parts->items[i].file.file.path : path;
        most = HS_MAX(most, weight);
    }
    return path;
}

uint64_t hs_checked_weigh_entries(const hs_checked_profile *checked, const hs_checked_part *part)
{
    (void)checked;
    return part->profile.entries.count;
}

hs_strings hs_checked_list_paths(const hs_checked_profile *checked, const hs_checked_parts *parts)
{
    hs_strings paths = {0};
    for (size_t i = 0; i < parts->count; i++)
        HS_PUSH(checked->findings->arena, &paths, parts->items[i].file.file.path);
    if (paths.count == 0)
        HS_PUSH(checked->findings->arena, &paths, checked->path);
    return paths;
}

const char *hs_checked_name(const hs_checked_profile *checked)
{
    hs_strings paths = hs_checked_list_paths(checked, &checked->parts);
    return hs_check_name_files(checked->findings->arena, &paths);
}

const char *hs_checked_subject(const hs_checked_profile *checked, const hs_checked_parts *parts)
{
    return parts->count <= 1 ? "the profile"
                             : hs_format(checked->findings->arena, "the profile, of this and %s,",
                                         hs_format_noun(checked->findings->arena, parts->count - 1,
                                                        "other file"));
}

const char *hs_checked_app_name(const hs_checked_profile *checked)
{
    hs_arena *arena = checked->findings->arena;
    hs_strings names = {0};
    for (size_t i = 0; i < checked->build->apps.count; i++)
        HS_PUSH(arena, &names, hs_path_name(checked->build->apps.items[i].path));
    return names.count == 1 ? names.items[0]
                            : hs_format(arena, "the app (%s)", hs_check_name_files(arena, &names));
}

void hs_matching_add_unmatched(hs_matching *matching, const char *path, size_t count)
{
    matching->unmatched += count;
    if (count > matching->worst) {
        matching->worst = count;
        matching->worst_path = path;
    }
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
    hs_matching_add_unmatched(matching, checked->path, names.count);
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
        hs_findings_add(checked->findings, matching.worst_path, 1, excess ? HS_ERROR : HS_WARNING,
                        "unmatched-total",
                        hs_format(arena, "%s lacks %s of %s%s%s%s", hs_checked_app_name(checked),
                                  hs_format_count(arena, matching.unmatched),
                                  hs_format_noun(arena, matching.rules, "rule"),
                                  matching.worst < matching.unmatched
                                      ? hs_format(arena, " (%s in this file)",
                                                  hs_format_count(arena, matching.worst))
                                      : "",
                                  excess ? excess : "",
                                  seems_minified ? "; if it is minified, give its --mapping" : ""));
}

static uint64_t weigh_short_names(const hs_checked_profile *checked, const hs_checked_part *part)
{
    return hs_build_doubt_names(checked->build, &part->profile) ? part->profile.entries.count : 0;
}

void hs_check_short_names(const hs_checked_profile *checked)
{
    const char *doubt = hs_build_doubt_names(checked->build, &checked->profile);
    if (doubt)
        hs_findings_add(checked->findings,
                        hs_checked_find_heaviest(checked, &checked->parts, weigh_short_names), 1,
                        HS_WARNING, "minified", doubt);
}

/* The file that lists a required rule, if one does. */
static const char *find_listing(const hs_checked_profile *checked, const char *rule)
{
    for (size_t i = 0; i < checked->parts.count; i++) {
        const hs_checked_part *part = &checked->parts.items[i];
        const char *lack;
        if (hs_required_find_lack(&lack, checked->build, rule, &part->profile, &(hs_texts){0},
                                  &(hs_error){0}) &&
            lack && strcmp(lack, HS_RULE_IS_MISSING) != 0)
            return part->file.file.path;
    }
    return checked->path;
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
            hs_findings_add(checked->findings, find_listing(checked, text), 1, HS_ERROR, "required",
                            hs_format(arena, "the required rule %s %s", text, lack))
                ->rule = hs_text_of(text);
    }
    return true;
}
