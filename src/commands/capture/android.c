#include "commands/capture/android.h"

#include <ctype.h>

#include "base/outputs.h"
#include "commands/capture/device.h"
#include "engine/build.h"
#include "engine/overwrite.h"
#include "engine/registry.h"
#include "engine/translation.h"
#include "formats/art/consumers.h"
#include "runtimes/android/android.h"

/* By Android's rule, which also leaves a shell nothing to interpret. */
static bool is_package_name(const char *name)
{
    char before = '.';
    for (; *name; before = *name++) {
        unsigned char letter = (unsigned char)*name;
        if (before == '.' ? !isalpha(letter) : !isalnum(letter) && letter != '_' && letter != '.')
            return false;
    }
    return before != '.';
}

static bool give_source_names(hs_profile *profile, hs_build *build, const char *name,
                              hs_error *error)
{
    if (build->mapping.path && !hs_translate_of_build(profile, build, name))
        return hs_fail(error, HS_BAD_INPUT, "%s is of another build than %s", name,
                       build->apps.items[0].path) ||
               hs_hint(error, "give the build that is installed, with its mapping");
    const char *doubt = hs_build_doubt_names(build, profile);
    if (doubt)
        hs_warn("%s", doubt);
    hs_profile bound = hs_profile_clone(build->arena, profile);
    hs_build_bind(&bound, build);
    return hs_build_check_fit(build, &bound, name, error);
}

/* The rules leave out what profgen refuses. */
static hs_profile_size measure_written(const hs_profile *profile)
{
    hs_profile_size size = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        if (!hs_art_refused_by_profgen(entry->kind, entry->name))
            ++*(entry->kind == HS_CLASS ? &size.classes : &size.methods);
    }
    return size;
}

bool hs_capture_package(hs_profile_size *out, const hs_adb *adb, const hs_settings *settings,
                        const char *package, uint32_t wait_seconds, const char *path,
                        hs_error *error)
{
    hs_arena *arena = adb->arena;
    if (!is_package_name(package))
        return hs_fail(error, HS_USAGE, "`%s` is not the name of a package", package) ||
               hs_hint(error, "give the app's applicationId, such as com.example.app");
    hs_build build;
    hs_file rules = {hs_format(arena, "the profile of %s", package)};
    hs_reading reading = {&rules, &build, .profile.arena = arena};
    const hs_writer *writer = hs_writer_named(&hs_android_runtime, "text");
    hs_bytes written;
    if (!hs_build_open(&build, arena, settings, error) ||
        !hs_build_set_runtime(&build, &hs_android_runtime, "--package", error) ||
        !hs_overwrite_check_union(&(hs_inputs){arena}, &build, path, false, error) ||
        !hs_device_take_rules(&rules.bytes, adb, package, wait_seconds, error) ||
        !hs_art_text_reader.read(&reading, error) ||
        !give_source_names(&reading.profile, &build, rules.path, error) ||
        !writer->write(&written, writer, &reading.profile, &build, error))
        return false;
    *out = measure_written(&reading.profile);
    return hs_output_write(path, written, error);
}
