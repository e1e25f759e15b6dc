#include "commands/check/android/gradle.h"

#include "base/file.h"
#include "base/path.h"

static hs_text take_last(hs_text *path)
{
    hs_text last = hs_text_after_last(*path, '/');
    *path = hs_text_before_last(*path, '/');
    return last;
}

static bool is_rules_folder(hs_text path)
{
    if (!hs_text_is(take_last(&path), "baselineProfiles"))
        return false;
    if (hs_text_is(take_last(&path), "generated"))
        take_last(&path);
    return hs_text_is(take_last(&path), "src");
}

bool hs_check_is_gradle_path(const char *path)
{
    hs_text rest = hs_text_of(path), name = take_last(&rest);
    if (is_rules_folder(rest))
        return hs_text_ends(name, HS_TEXT(".txt"));
    take_last(&rest);
    return hs_text_is(take_last(&rest), "src") &&
           (hs_text_is(name, "baseline-prof.txt") || hs_text_is(name, "startup-prof.txt"));
}

bool hs_check_is_misplaced_path(const char *path)
{
    hs_text rest = hs_text_of(path), name = take_last(&rest);
    if (!hs_check_is_gradle_path(path) || is_rules_folder(rest))
        return false;
    hs_text source_set = take_last(&rest);
    return !hs_text_is(name, "baseline-prof.txt") ||
           !(hs_text_is(source_set, "main") || hs_text_is(source_set, "androidMain"));
}

bool hs_check_is_generated_path(const char *path)
{
    return hs_check_is_gradle_path(path) &&
           hs_text_ends(hs_text_of(path), HS_TEXT("/generated/baselineProfiles/baseline-prof.txt"));
}

bool hs_check_is_stray_path(const char *path)
{
    hs_text rest = hs_text_of(path);
    if (hs_text_ends(take_last(&rest), HS_TEXT(".txt")))
        return false;
    while (rest.size && !is_rules_folder(rest))
        take_last(&rest);
    return rest.size > 0;
}

bool hs_check_may_lead_to_rules(const char *folder, hs_text name)
{
    hs_text above = hs_text_of(folder);
    take_last(&above);
    if (hs_text_is(take_last(&above), "src"))
        return hs_text_is(name, "baselineProfiles") || hs_text_is(name, "generated") ||
               hs_text_is(name, "src");
    return !hs_text_is(name, "build") && !hs_text_is(name, "node_modules");
}

const char *hs_check_find_built_instead(hs_arena *arena, const char *app)
{
    hs_text whole = hs_text_of(hs_path_resolve(arena, app));
    hs_text extension = hs_text_after_last(whole, '.');
    hs_strings names;
    hs_error ignored;
    bool is_output = hs_text_contains(whole, HS_TEXT("/outputs/apk/")) ||
                     hs_text_contains(whole, HS_TEXT("/outputs/bundle/"));
    if (!is_output || !hs_folder_list(&names, arena, hs_path_folder(arena, app), &ignored))
        return NULL;
    for (size_t i = 0; i < names.count; i++)
        if (hs_text_equal(hs_text_after_last(hs_text_of(names.items[i]), '.'), extension))
            return names.items[i];
    return NULL;
}
