#include "engine/filter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef HS_LIST(pcre2_code *) patterns;

struct hs_filter {
    patterns includes[HS_PART_COUNT], excludes[HS_PART_COUNT];
    pcre2_match_data *match;
    hs_buffer scratch;
    int failure; /* PCRE2's code for the first match that it gave up on */
};

static void free_code(void *code)
{
    pcre2_code_free(code);
}

static void free_match(void *match)
{
    pcre2_match_data_free(match);
}

static bool fail_with_code(hs_error *error, int code)
{
    PCRE2_UCHAR cause[256];
    pcre2_get_error_message(code, cause, sizeof cause);
    return hs_fail(error, HS_USAGE, "%s", (const char *)cause);
}

static bool compile(patterns *out, hs_arena *arena, const hs_strings *sources, hs_error *error)
{
    for (size_t i = 0; i < sources->count; i++) {
        int failure;
        PCRE2_SIZE offset;
        pcre2_code *code =
            pcre2_compile((PCRE2_SPTR)sources->items[i], PCRE2_ZERO_TERMINATED,
                          PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &failure, &offset, NULL);
        if (!code)
            return fail_with_code(error, failure) ||
                   hs_fail_in(error, "the pattern `%s`, at offset %zu", sources->items[i], offset);
        hs_arena_defer(arena, free_code, code);
        HS_PUSH(arena, out, code);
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
    *out = NULL;
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        if (!compile(&filter->includes[part], arena, &settings->includes[part], error) ||
            !compile(&filter->excludes[part], arena, &settings->excludes[part], error))
            return false;
        if (filter->includes[part].count || filter->excludes[part].count)
            *out = filter;
    }
    filter->scratch.arena = arena;
    filter->match = pcre2_match_data_create(1, NULL);
    if (!filter->match)
        hs_out_of_memory();
    hs_arena_defer(arena, free_match, filter->match);
    return true;
}

static bool any_matches(hs_filter *filter, const patterns *all, hs_text text)
{
    for (size_t i = 0; i < all->count; i++) {
        int result =
            pcre2_match(all->items[i], (PCRE2_SPTR)text.data, text.size, 0, 0, filter->match, NULL);
        if (result >= 0)
            return true;
        if (result != PCRE2_ERROR_NOMATCH)
            filter->failure = result;
    }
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

static bool judge(bool *is_kept, hs_filter *filter, const hs_entry *entry,
                  const hs_runtime *runtime, hs_error *error)
{
    hs_name_parts name = runtime->split_name(entry, &filter->scratch);
    *is_kept = keeps(filter, &name);
    return !filter->failure || fail_with_code(error, filter->failure) ||
           hs_fail_in(error, "a pattern cannot be tried on %.*s", HS_SHOW(entry->name));
}

bool hs_filter_drop(hs_filter *filter, hs_profile *profile, const hs_runtime *runtime,
                    hs_error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < profile->entries.count; i++) {
        bool is_kept = true;
        if (filter && !judge(&is_kept, filter, &profile->entries.items[i], runtime, error))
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
        if (!judge(&is_kept, filter, &profile->entries.items[i], runtime, error))
            return false;
        if (!is_kept)
            profile->entries.items[i].presence = HS_ABSENT;
        *count += !is_kept;
    }
    return true;
}
