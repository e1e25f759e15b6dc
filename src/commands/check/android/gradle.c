#include "commands/check/android/gradle.h"

static hs_text take_last(hs_text *path)
{
    hs_text last = hs_text_after_last(*path, '/');
    *path = hs_text_before_last(*path, '/');
    return last;
}

bool hs_check_is_gradle_path(const char *path)
{
    hs_text rest = hs_text_of(path), name = take_last(&rest), above = take_last(&rest);
    if (hs_text_is(above, "baselineProfiles") && hs_text_ends(name, HS_TEXT(".txt"))) {
        if (hs_text_is(take_last(&rest), "generated"))
            take_last(&rest);
    } else if (!hs_text_is(name, "baseline-prof.txt") && !hs_text_is(name, "startup-prof.txt")) {
        return false;
    }
    return hs_text_is(take_last(&rest), "src");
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
