#include "commands/check/android/size.h"

#include "commands/check/budget.h"
#include "formats/art/bind.h"
#include "formats/art/file.h"
#include "formats/art/listed_code.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/build.h"

void hs_check_compiled_size(hs_checked_profile *checked, uint64_t size)
{
    hs_arena *arena = checked->findings->arena;
    uint32_t budget = checked->build->settings->max_profile_bytes;
    checked->size.compiled_bytes = size;
    hs_check_limit(checked, size, "bytes once compiled", budget, "max-profile-bytes",
                   hs_checked_weigh_entries);
    /* A budget above the older devices' limit is a choice, and one above the newer ones' is not. */
    if (size <= budget && size > HS_ART_MOST_APP_BYTES)
        hs_findings_add(checked->findings, checked->path, 1, HS_WARNING, "budget",
                        hs_format(arena, "the profile has %s bytes once compiled, and %s",
                                  hs_format_count(arena, size), hs_art_explain_size(arena, size)));
}

static uint64_t weigh_code(const hs_checked_profile *checked, const hs_checked_part *part)
{
    hs_android_build *android = hs_android_build_of(checked->build);
    hs_art_profile indexed =
        hs_art_index(checked->build->arena, &part->profile, &android->symbols, HS_ART_010);
    return hs_art_list_code(&indexed, &android->app).code_bytes;
}

bool hs_check_size(hs_checked_profile *checked, hs_error *error)
{
    hs_build *build = checked->build;
    const hs_settings *settings = build->settings;
    hs_android_build *android = hs_android_build_of(build);
    if (build->apps.count && (!android || build->is_library) &&
        settings->max_code_bytes != HS_NO_LIMIT)
        hs_note("max-code-bytes is not checked, since %s no dex instructions",
                build->is_library ? "class files have" : "the app has");
    if (!android || build->is_library)
        return true;
    hs_profile present = hs_profile_without_absent(build->arena, &checked->profile);
    /* Version 010 is what an APK embeds. */
    hs_art_profile indexed = hs_art_index(build->arena, &present, &android->symbols, HS_ART_010);
    checked->size.has_code = true;
    checked->size.code_bytes = hs_art_list_code(&indexed, &android->app).code_bytes;
    hs_check_limit(checked, checked->size.code_bytes, "bytes of code", settings->max_code_bytes,
                   "max-code-bytes", weigh_code);
    if (checked->is_compiled)
        return true;
    hs_bytes compiled;
    if (!hs_art_write(&compiled, build->arena, &indexed, error))
        return hs_fail_in(error, "%s", checked->path);
    hs_check_compiled_size(checked, hs_art_inflated_size(compiled));
    return true;
}

bool hs_check_binary(bool *lacks_names, hs_checked_profile *checked, const hs_file *file,
                     hs_error *error)
{
    hs_arena *arena = checked->findings->arena;
    hs_art_embedded found;
    hs_art_profile indexed;
    *lacks_names = false;
    if (!hs_art_unwrap(&found, arena, file, error))
        return false;
    if (!found.name)
        return true;
    if (!hs_art_read(&indexed, arena, found.profile, NULL, error))
        return hs_fail_in(error, "%s", file->path);
    hs_check_compiled_size(checked, hs_art_inflated_size(found.profile));
    *lacks_names = checked->build->apps.count == 0;
    if (*lacks_names)
        hs_check_counts(checked, hs_art_measure(&indexed));
    return true;
}
