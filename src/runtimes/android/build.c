#include "runtimes/android/build.h"

#include "formats/art/naming.h"

bool hs_android_is_of_build(const hs_art_profile *profile, const hs_build *build)
{
    const hs_android_build *android = hs_android_build_of(build);
    for (size_t i = 0; android && i < profile->dexes.count; i++)
        if (hs_art_match_dex(&android->app, profile, &profile->dexes.items[i]) == HS_NONE)
            return false;
    return android != NULL;
}

bool hs_android_require_app(const hs_reading *reading, const char *cause, hs_error *error)
{
    bool is_library = reading->build->is_library;
    if (hs_android_build_of(reading->build) && !is_library)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s %s", reading->file->path, cause);
    if (is_library)
        return hs_hint(error,
                       "%s has only class files: convert this to text with the APK that it "
                       "came from",
                       reading->build->apps.items[0].path);
    return hs_hint(error, "give its app with --app");
}
