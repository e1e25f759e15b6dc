#include "formats/art/unwrap.h"

#include "formats/art/file.h"
#include "formats/dex/library.h"
#include "formats/dex/package.h"

bool hs_art_unwrap(hs_art_embedded *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_zip *zip;
    hs_file base;
    *out = (hs_art_embedded){hs_art_recognise(file->bytes) ? file->path : NULL, file->bytes};
    if (!hs_zip_recognise(file->bytes))
        return true;
    return hs_package_find_base(&base, arena, file, error) &&
           ((hs_zip_open(&zip, arena, base.bytes, error) &&
             hs_art_find_embedded(out, arena, zip, error)) ||
            hs_fail_in(error, "%s", base.path));
}

bool hs_art_read_file(hs_art_profile *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_art_embedded found;
    if (!hs_art_unwrap(&found, arena, file, error))
        return false;
    if (found.name)
        return hs_art_read(out, arena, found.profile, NULL, error) ||
               hs_fail_in(error, "%s", file->path);
    hs_error_set(error, HS_BAD_INPUT, "%s is an archive that holds no profile", file->path);
    return hs_hint(
        error,
        "a .dm has primary.prof, an APK assets/dexopt/baseline.prof, and an AAR " HS_LIBRARY_RULES);
}
