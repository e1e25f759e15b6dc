#include "engine/startup_list.h"

hs_profile hs_startup_list_take(const hs_build *build, const hs_profile *profile)
{
    const hs_rule_syntax *syntax = build->runtime ? build->runtime->rules : NULL;
    hs_profile list = hs_profile_clone(build->arena, profile);
    size_t kept = 0;
    for (size_t i = 0; i < list.entries.count; i++)
        if (!syntax || syntax->fits_startup_list(&list.entries.items[i]))
            list.entries.items[kept++] = list.entries.items[i];
    list.entries.count = kept;
    return list;
}
