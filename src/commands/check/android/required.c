#include "commands/check/android/required.h"

#include "runtimes/android/android.h"
#include "runtimes/android/required.h"

bool hs_check_required(const hs_checked_profile *checked, hs_error *error)
{
    hs_arena *arena = checked->findings->arena;
    const hs_strings *all = &checked->build->settings->required_rules;
    if (all->count && checked->build->runtime != &hs_android_runtime)
        return hs_fail(error, HS_USAGE, "require-rule takes Android's rules, and %s is for %s",
                       checked->path, checked->build->runtime->title);
    /* A package is otherwise checked by index, for which its names do not matter. */
    if (all->count && checked->is_compiled)
        hs_check_short_names(checked);
    for (size_t i = 0; i < all->count; i++) {
        const char *text = all->items[i], *lack;
        if (!hs_android_find_lack(&lack, arena, text, &checked->profile, &checked->wildcards,
                                  error))
            return false;
        if (lack)
            hs_findings_add(checked->findings, checked->path, 1, HS_ERROR, "required",
                            hs_format(arena, "the required rule %s %s", text, lack))
                ->rule = hs_text_of(text);
    }
    return true;
}
