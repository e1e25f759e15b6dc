/* How large a profile may be. */
#include "commands/check/subject.h"
#include "formats/art/bind.h"
#include "formats/art/file.h"
#include "formats/art/naming.h"
#include "formats/dex/code.h"
#include "runtimes/android/build.h"

static void hold_to(const hs_subject *subject, uint64_t size, const char *what, uint32_t budget,
                    const char *key)
{
    hs_arena *arena = subject->findings->arena;
    if (budget != HS_NO_LIMIT && size > budget)
        hs_findings_add(subject->findings, subject->path, 1, HS_ERROR, "budget",
                        hs_format(arena, "the profile has %s %s, %s more than %s (%s)",
                                  hs_format_count(arena, size), what,
                                  hs_format_count(arena, size - budget), key,
                                  hs_format_count(arena, budget)));
}

void hs_check_compiled_size(const hs_subject *subject, uint64_t size)
{
    hold_to(subject, size, "bytes once compiled", subject->build->settings->max_profile_bytes,
            "max-profile-bytes");
}

void hs_check_method_count(const hs_subject *subject, uint64_t count)
{
    hold_to(subject, count, "methods", subject->build->settings->max_methods, "max-methods");
}

static uint64_t measure_code(const hs_art_profile *indexed, const hs_app *app)
{
    uint64_t size = 0;
    for (size_t i = 0; i < indexed->dexes.count; i++) {
        const hs_art_dex *entry = &indexed->dexes.items[i];
        uint32_t position = hs_art_match_dex(app, indexed, entry);
        hs_bits methods = hs_art_methods_with(indexed->arena, entry, HS_ALL_FLAGS);
        HS_EACH_BIT (method, &methods)
            size += hs_code_of(hs_app_dex_at(app, position), method).in.bytes.size;
    }
    return size;
}

bool hs_check_budgets(const hs_subject *subject, hs_error *error)
{
    hs_build *build = subject->build;
    const hs_settings *settings = build->settings;
    hs_android_build *android = hs_android_build_of(build);
    hs_profile present = hs_profile_without_absent(build->arena, &subject->profile);
    hs_check_method_count(subject, hs_profile_measure(&present).methods);
    if (!android)
        return true;
    /* Version 010 is what an APK embeds. */
    hs_art_profile indexed = hs_art_index(build->arena, &present, &android->symbols, HS_ART_010);
    hold_to(subject, measure_code(&indexed, &android->app), "bytes of code",
            settings->max_code_bytes, "max-code-bytes");
    if (subject->is_compiled)
        return true;
    hs_bytes compiled;
    if (!hs_art_write(&compiled, build->arena, &indexed, error))
        return hs_fail_in(error, "%s", subject->path);
    hs_check_compiled_size(subject, hs_art_inflated_size(compiled));
    return true;
}
