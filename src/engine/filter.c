#include "engine/filter.h"

#include "base/regex.h"

typedef HS_LIST(hs_regex *) patterns;

struct hs_filter {
    patterns includes[HS_PART_COUNT], excludes[HS_PART_COUNT];
    hs_buffer scratch;
    int failure; /* of a match that was given up */
};

static bool compile(patterns *out, hs_arena *arena, const hs_strings *sources, hs_error *error)
{
    for (size_t i = 0; i < sources->count; i++) {
        hs_regex *regex;
        if (!hs_regex_compile(&regex, arena, sources->items[i], HS_REGEX_PCRE, error))
            return false;
        HS_PUSH(arena, out, regex);
    }
    return true;
}

bool hs_filter_check(hs_arena *arena, const char *pattern, hs_error *error)
{
    return compile(&(patterns){0}, arena, &(hs_strings){&pattern, 1}, error);
}

bool hs_filter_compile(hs_filter **out, hs_arena *arena, const hs_settings *settings,
                       hs_error *error)
{
    hs_filter *filter = HS_NEW(arena, hs_filter, 1);
    const hs_strings *includes[HS_PART_COUNT] = {
        &settings->include_assembly, &settings->include_type, &settings->include_method};
    const hs_strings *excludes[HS_PART_COUNT] = {
        &settings->exclude_assembly, &settings->exclude_type, &settings->exclude_method};
    *out = NULL;
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        if (!compile(&filter->includes[part], arena, includes[part], error) ||
            !compile(&filter->excludes[part], arena, excludes[part], error))
            return false;
        if (filter->includes[part].count || filter->excludes[part].count)
            *out = filter;
    }
    filter->scratch.arena = arena;
    return true;
}

static bool any_matches(hs_filter *filter, const patterns *all, hs_text text)
{
    for (size_t i = 0; i < all->count && !filter->failure; i++)
        if (hs_regex_matches(&filter->failure, all->items[i], text))
            return true;
    return false;
}

static bool keeps(hs_filter *filter, const hs_name_parts *name)
{
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        hs_text text = name->parts[part];
        const patterns *includes = &filter->includes[part];
        if (text.size && ((includes->count && !any_matches(filter, includes, text)) ||
                          any_matches(filter, &filter->excludes[part], text)))
            return false;
    }
    return true;
}

static bool test_entry(bool *is_kept, hs_filter *filter, const hs_entry *entry,
                       const hs_runtime *runtime, hs_error *error)
{
    hs_name_parts name = runtime->split_name(entry, &filter->scratch);
    *is_kept = keeps(filter, &name);
    return !filter->failure || hs_regex_fail(error, filter->failure, entry->name);
}

bool hs_filter_drop(hs_filter *filter, hs_profile *profile, const hs_runtime *runtime,
                    hs_error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < profile->entries.count; i++) {
        bool is_kept = true;
        if (filter && !test_entry(&is_kept, filter, &profile->entries.items[i], runtime, error))
            return false;
        if (is_kept)
            profile->entries.items[kept++] = profile->entries.items[i];
    }
    profile->entries.count = kept;
    return true;
}

bool hs_filter_mark(size_t *count, hs_filter *filter, hs_profile *profile,
                    const hs_runtime *runtime, hs_error *error)
{
    *count = 0;
    for (size_t i = 0; filter && i < profile->entries.count; i++) {
        bool is_kept;
        if (!test_entry(&is_kept, filter, &profile->entries.items[i], runtime, error))
            return false;
        if (!is_kept)
            profile->entries.items[i].presence = HS_ABSENT;
        *count += !is_kept;
    }
    return true;
}
