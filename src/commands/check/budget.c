#include "commands/check/budget.h"

void hs_check_limit(const hs_checked_profile *checked, uint64_t size, const char *what,
                    uint32_t limit, const char *key, hs_weigh *weigh)
{
    hs_arena *arena = checked->findings->arena;
    if (limit != HS_NO_LIMIT && size > limit)
        hs_findings_add(
            checked->findings, hs_checked_find_heaviest(checked, &checked->parts, weigh), 1,
            HS_ERROR, "budget",
            hs_format(arena, "%s has %s %s, %s more than %s (%s)",
                      hs_checked_subject(checked, &checked->parts), hs_format_count(arena, size),
                      what, hs_format_count(arena, size - limit), key,
                      hs_format_count(arena, limit)));
}

static hs_profile_size count_present(const hs_profile *profile)
{
    hs_profile_size counts = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        *(entry->kind == HS_METHOD ? &counts.methods : &counts.classes) +=
            entry->presence != HS_ABSENT;
    }
    return counts;
}

static uint64_t weigh_methods(const hs_checked_profile *checked, const hs_checked_part *part)
{
    (void)checked;
    return count_present(&part->profile).methods;
}

void hs_check_counts(hs_checked_profile *checked, hs_profile_size counts)
{
    checked->size.methods = counts.methods;
    checked->size.classes = counts.classes;
    hs_check_limit(checked, counts.methods, "methods", checked->build->settings->max_methods,
                   "max-methods", weigh_methods);
}

void hs_check_methods(hs_checked_profile *checked)
{
    hs_check_counts(checked, count_present(&checked->profile));
}

void hs_check_tell_size(const hs_checked_profile *checked)
{
    hs_arena *arena = checked->findings->arena;
    const hs_checked_size *size = &checked->size;
    hs_strings paths = hs_checked_list_paths(checked, &checked->parts);
    hs_buffer text = {arena};
    hs_buffer_format(&text, "the profile has %s and %s",
                     hs_format_noun(arena, size->methods, "method"),
                     hs_format_noun(arena, size->classes, "class"));
    if (size->has_code)
        hs_buffer_format(&text, ", with %s of code",
                         hs_format_noun(arena, size->code_bytes, "byte"));
    if (size->compiled_bytes)
        hs_buffer_format(&text, "; compiled, it takes %s",
                         hs_format_noun(arena, size->compiled_bytes, "byte"));
    if (checked->wildcards.count)
        hs_buffer_format(&text, ", besides %s that only --app can count",
                         hs_format_noun(arena, checked->wildcards.count, "wildcard rule"));
    hs_findings_remark(checked->findings, hs_checked_name(checked), hs_buffer_finish(&text));
    hs_findings_add_figures(
        checked->findings, HS_SIZES,
        json_pack("{so so so so* so* so*}", "files", hs_json_strings(&paths), "methods",
                  hs_json_count(size->methods), "classes", hs_json_count(size->classes),
                  "code_bytes", size->has_code ? hs_json_count(size->code_bytes) : NULL,
                  "profile_bytes",
                  size->compiled_bytes ? hs_json_count(size->compiled_bytes) : NULL,
                  "uncounted_wildcards",
                  checked->wildcards.count ? hs_json_count(checked->wildcards.count) : NULL));
}
