#include "engine/translation.h"

#include "engine/build.h"

/* Inline caches are left out, since they name their receivers by short names too. */
static hs_profile translate(const hs_profile *profile, hs_build *build)
{
    const hs_runtime *runtime = build->runtime;
    hs_profile translated = {profile->arena};
    hs_texts names = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry entry = profile->entries.items[i];
        runtime->minifier->list_source_names(&names, build, entry.kind, entry.name);
        entry.caches = NULL;
        entry.has_app_numbers = true;
        for (size_t n = 0; n < names.count; n++) {
            entry.name = names.items[n];
            if (!runtime->is_name || runtime->is_name(profile->arena, entry.kind, entry.name))
                hs_profile_add(&translated, entry);
        }
    }
    hs_profile_seal(&translated);
    return translated;
}

static void tell(const hs_build *build, const char *name, size_t before, const hs_profile *after)
{
    hs_note("%s has short names, so %s translates its %s to %s in source names", name,
            build->mapping.path, hs_format_noun(build->arena, before, "rule"),
            hs_format_count(build->arena, after->entries.count));
}

bool hs_translation_is_due(const hs_record *record, hs_build *build)
{
    const hs_minifier *minifier = build->mapping.path ? build->runtime->minifier : NULL;
    hs_naming naming = minifier ? minifier->tell_naming(&record->reference, record->outline, build)
                                : HS_SOURCE_NAMES;
    bool can_be_carried = record->outline.size && !build->settings->no_carry;
    if (naming == HS_SOURCE_NAMES || (build->has_own_mapping && can_be_carried))
        return naming != HS_SOURCE_NAMES;
    /* Where nothing says which build it is of, its names have to show that. */
    if (json_array_size(record->build) == 0)
        return naming == HS_SHORT_NAMES_OF_BUILD;
    return json_equal(record->build, hs_json_own(build->arena, hs_build_describe(build)));
}

void hs_translate_record(hs_record *record, hs_build *build)
{
    size_t before = record->reference.entries.count;
    hs_profile *lists[] = {&record->reference, &record->pending, &record->startup.reference,
                           &record->startup.pending};
    for (size_t i = 0; i < HS_COUNT(lists); i++) {
        hs_profile current = hs_record_current(lists[i]);
        *lists[i] = translate(&current, build);
    }
    build->has_translated = true;
    tell(build, "the reference", before, &record->reference);
}

static void translate_and_tell(hs_profile *profile, hs_build *build, const char *name)
{
    size_t before = profile->entries.count;
    *profile = translate(profile, build);
    tell(build, name, before, profile);
}

bool hs_translate_of_build(hs_profile *profile, hs_build *build, const char *name)
{
    if (build->runtime->minifier->tell_naming(profile, HS_TEXT(""), build) == HS_SHORT_NAMES)
        return false;
    translate_and_tell(profile, build, name);
    return true;
}

void hs_translate_list(hs_profile *profile, hs_build *build, const char *path)
{
    if (!build->mapping.path || build->runtime->minifier->tell_naming(
                                    profile, HS_TEXT(""), build) != HS_SHORT_NAMES_OF_BUILD)
        return;
    translate_and_tell(profile, build, path);
    hs_build_bind(profile, build);
}

void hs_translate_fresh(hs_profile *profile, hs_build *build, const char *path)
{
    if (build->has_own_mapping)
        hs_translate_list(profile, build, path);
}
