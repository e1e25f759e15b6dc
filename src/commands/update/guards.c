#include "commands/update/guards.h"

#include "commands/update/counted.h"
#include "engine/required.h"

#define WAY_OUT "nothing is written: record again, or take this result with --force"

typedef struct drop {
    size_t then, now; /* hot methods */
    uint32_t limit;
} drop;

/* What a wildcard rule matches stays whatever is recorded, and would hide a collapse. So would
 * what the compiler never gets. */
static size_t count_hot(const hs_build *build, const hs_profile *profile,
                        const hs_profile *by_wildcards)
{
    size_t count = 0;
    for (hs_pairing pair = {.a = profile, .b = by_wildcards}; hs_pairing_next(&pair);)
        count += pair.in_a && (pair.in_a->flags & HS_HOT) && !hs_entry_counts(pair.in_b) &&
                 hs_reaches_compiler(build, pair.in_a);
    return count;
}

static bool drops_too_far(drop *out, const hs_build *build, const hs_reference *before,
                          const hs_profile *after)
{
    const hs_settings *settings = build->settings;
    *out = (drop){count_hot(build, &before->published, &before->by_wildcards),
                  count_hot(build, after, &before->by_wildcards), settings->max_drop_percent};
    if (out->limit == HS_NO_LIMIT)
        out->limit = hs_settings_follow(settings) ? HS_USUAL_DROP_PERCENT : 100;
    return out->now * 100 < out->then * (100 - out->limit);
}

static bool check_drop(const hs_build *build, const hs_reference *before, const hs_profile *after,
                       hs_error *error)
{
    drop found;
    if (!drops_too_far(&found, build, before, after))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "the reference would fall from %s to %s%s",
                 hs_format_noun(build->arena, found.then, "hot method"),
                 hs_format_count(build->arena, found.now),
                 before->by_wildcards.entries.count ? ", besides those of its wildcards" : "");
    hs_error_set_detail(error, "a drop of %zu%%, and max-drop-percent is %u",
                        (found.then - found.now) * 100 / found.then, found.limit);
    return hs_hint(error, WAY_OUT);
}

void hs_guards_watch_startup(const hs_build *build, const hs_reference *before,
                             const hs_profile *after)
{
    drop found;
    if (drops_too_far(&found, build, before, after))
        hs_warn("the startup list falls from %s to %s; if its recording ended early, record again",
                hs_format_noun(build->arena, found.then, "hot method"),
                hs_format_count(build->arena, found.now));
}

/* The question is what a list has for the compiler, whether or not the app defines it. For an
 * earlier list, that includes what was bound at its compile. */
static hs_profile as_listed(hs_arena *arena, const hs_profile *profile, bool is_earlier)
{
    hs_profile listed = hs_profile_clone(arena, profile);
    for (size_t i = 0; i < listed.entries.count; i++) {
        hs_entry *entry = &listed.entries.items[i];
        if (entry->presence != HS_UNCHECKED || (is_earlier && entry->was_bound))
            entry->presence = HS_BOUND;
    }
    return listed;
}

static bool check_required(hs_build *build, const hs_reference *before, const hs_profile *after,
                           hs_error *error)
{
    const hs_strings *rules = &build->settings->required_rules;
    if (rules->count == 0)
        return true;
    hs_profile both = hs_profile_clone(build->arena, &before->published);
    hs_profile_unite(&both, &before->bound);
    hs_profile then = as_listed(build->arena, &both, true);
    hs_profile now = as_listed(build->arena, after, false);
    for (size_t i = 0; i < rules->count; i++) {
        const char *lack, *earlier_lack;
        if (!hs_required_find_lack(&lack, build, rules->items[i], &now, &(hs_texts){0}, error))
            return false;
        if (!lack)
            continue;
        if (!hs_required_find_lack(&earlier_lack, build, rules->items[i], &then, &(hs_texts){0},
                                   error))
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
    return job->build.settings->force || (check_drop(&job->build, before, after, error) &&
                                          check_required(&job->build, before, after, error));
}
