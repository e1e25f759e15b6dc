#include "engine/required.h"

bool hs_required_find_lack(const char **lack, hs_build *build, const char *rule,
                           const hs_profile *bound, const hs_texts *wildcards, hs_error *error)
{
    const hs_runtime *runtime = build->runtime;
    if (runtime->find_lack)
        return runtime->find_lack(lack, build, rule, bound, wildcards, error);
    hs_profile present = hs_profile_without_absent(build->arena, bound);
    hs_bytes list;
    if (!runtime->writers[0].write(&list, runtime->writers, &present, build, error))
        return false;
    *lack = HS_RULE_IS_MISSING;
    while (list.size && *lack)
        *lack = hs_text_is(hs_text_cut(&list, '\n'), rule) ? NULL : *lack;
    return true;
}
