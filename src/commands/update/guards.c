#include "commands/update/guards.h"

#define WAY_OUT "nothing is written: record again, or take this result with --force"

static bool check_drop(const hs_job *job, const hs_profile *before, const hs_profile *after,
                       hs_error *error)
{
    const hs_settings *settings = job->build.settings;
    hs_arena *arena = job->build.arena;
    uint32_t limit = settings->max_drop_percent;
    if (limit == HS_NO_LIMIT)
        limit = hs_settings_follow(settings) ? HS_USUAL_DROP_PERCENT : 100;
    size_t then = hs_profile_measure(before).hot_methods,
           now = hs_profile_measure(after).hot_methods;
    if (now * 100 >= then * (100 - limit))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "the reference would fall from %s to %s",
                 hs_format_noun(arena, then, "hot method"), hs_format_count(arena, now));
    hs_error_set_detail(error, "a drop of %zu%%, and max-drop-percent is %u",
                        (then - now) * 100 / then, limit);
    return hs_hint(error, WAY_OUT);
}

/* The question is what a list has, whether or not the app defines it. */
static hs_profile as_listed(hs_arena *arena, const hs_profile *profile)
{
    hs_profile listed = hs_profile_clone(arena, profile);
    for (size_t i = 0; i < listed.entries.count; i++)
        listed.entries.items[i].presence = HS_UNCHECKED;
    return listed;
}

/* Where a runtime has no syntax of rules, a required rule is a line of its list. */
static bool find_lack(const char **lack, hs_build *build, const char *rule,
                      const hs_profile *profile, hs_error *error)
{
    const hs_runtime *runtime = build->runtime;
    hs_bytes list;
    if (runtime->rules)
        return runtime->rules->find_lack(lack, build->arena, rule, profile, &(hs_texts){0}, error);
    if (!runtime->writers[0].write(&list, runtime->writers, profile, build, error))
        return false;
    *lack = "is missing";
    while (list.size && *lack)
        *lack = hs_text_is(hs_text_cut(&list, '\n'), rule) ? NULL : *lack;
    return true;
}

static bool check_required(hs_build *build, const hs_reference *before, const hs_profile *after,
                           hs_error *error)
{
    const hs_strings *rules = &build->settings->required_rules;
    if (rules->count == 0)
        return true;
    hs_profile both = hs_profile_clone(build->arena, &before->published);
    hs_profile_unite(&both, &before->bound);
    hs_profile then = as_listed(build->arena, &both), now = as_listed(build->arena, after);
    for (size_t i = 0; i < rules->count; i++) {
        const char *lack, *earlier_lack;
        if (!find_lack(&lack, build, rules->items[i], &now, error))
            return false;
        if (!lack)
            continue;
        if (!find_lack(&earlier_lack, build, rules->items[i], &then, error))
            return false;
        if (!earlier_lack)
            return hs_fail(error, HS_BAD_INPUT, "the reference would lose the required rule %s",
                           rules->items[i]) ||
                   hs_hint(error,
                           "if its code was renamed, change the require-rule; otherwise " WAY_OUT);
        hs_warn("the required rule %s %s, and the reference did not have it before",
                rules->items[i], lack);
    }
    return true;
}

bool hs_guards_check(hs_job *job, const hs_reference *before, const hs_profile *after,
                     hs_error *error)
{
    return job->build.settings->force || (check_drop(job, &before->published, after, error) &&
                                          check_required(&job->build, before, after, error));
}
