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
    if (hs_android_build_of(reading->build))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s %s", reading->file->path, cause);
    return hs_hint(error, "give its app with --app");
}
