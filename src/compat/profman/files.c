#include "compat/profman/files.h"

#include "base/limits.h"
#include "base/lines.h"
#include "formats/art/archive.h"
#include "formats/art/dump_read.h"

int hs_profman_fail(int status, const hs_error *error)
{
    hs_error_print(error);
    return status;
}

/* *out is empty if the archive has no profile. */
static bool unwrap(hs_bytes *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_zip *zip;
    hs_zip_entry entry;
    *out = HS_TEXT("");
    if (!hs_zip_open(&zip, arena, file->bytes, error))
        return false;
    if (!hs_zip_find(&entry, zip, HS_ART_DM_PROFILE))
        return true;
    return hs_zip_read(out, arena, zip, &entry, error) &&
           (out->size > 0 || hs_fail(error, HS_BAD_INPUT, "its " HS_ART_DM_PROFILE " is empty"));
}

static bool check_size(const hs_profman *job, hs_bytes bytes, hs_art_version version,
                       hs_error *error)
{
    size_t limit = version == HS_ART_016 ? HS_MAX_ART_PROFILE_BYTES
                   : job->android >= 16  ? HS_ART_MOST_APP_BYTES
                                         : HS_MAX_APP_PROFILE_BYTES;
    unsigned long long size = hs_art_inflated_size(bytes);
    if (size <= limit)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "the profile inflates to %llu bytes; ART's limit is %zu",
                 size, limit);
    return size <= HS_ART_MOST_APP_BYTES &&
           hs_hint(error, "with --android=16 the limit is %d", HS_ART_MOST_APP_BYTES);
}

bool hs_profman_load(hs_art_profile *out, hs_arena *arena, const hs_profman *job,
                     const hs_file *file, hs_art_version usual, const hs_art_read_options *options,
                     hs_error *error)
{
    hs_bytes bytes = file->bytes;
    *out = hs_art_profile_new(arena, usual);
    if (!hs_file_refuse_pointer(file, error))
        return false;
    if (hs_zip_recognise(bytes) && !unwrap(&bytes, arena, file, error))
        return hs_fail_in(error, "%s", file->path);
    if (bytes.size == 0 && file->bytes.size > 0)
        hs_warn("%s has no " HS_ART_DM_PROFILE ", so it counts as an empty profile", file->path);
    if (bytes.size == 0)
        return true;
    if (hs_art_dump_recognise(bytes)) {
        hs_error_set(error, HS_BAD_INPUT, "%s is a dump, as from `pm dump-profiles`", file->path);
        return hs_hint(error, "run `hotset convert %s --app APK --to art-015 -o FILE`", file->path);
    }
    if (!hs_art_read(out, arena, bytes, options, error))
        return hs_fail_in(error, "%s", file->path);
    if (out->version < HS_ART_015) {
        hs_error_set(error, HS_BAD_INPUT, "%s has version %03d; profman reads 015 and 016",
                     file->path, (int)out->version);
        return hs_hint(error, "run `hotset convert %s --app APK --to art-015 -o FILE`", file->path);
    }
    return check_size(job, bytes, out->version, error) || hs_fail_in(error, "%s", file->path);
}

bool hs_profman_require_version(const hs_art_profile *profile, hs_art_version version,
                                const char *path, hs_error *error)
{
    return profile->version == version ||
           hs_fail(error, HS_BAD_INPUT, "%s is %s", path,
                   version == HS_ART_016 ? "an app's profile (015), not a boot profile (016)"
                                         : "a boot profile (016), not an app's profile (015)");
}

bool hs_profman_check_replaceable(hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_bytes profile;
    if (!hs_zip_recognise(file->bytes) || !unwrap(&profile, arena, file, error) || profile.size)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s is an archive with no " HS_ART_DM_PROFILE, file->path);
    return hs_hint(error, "the reference gets overwritten; give an APK as --apk");
}

bool hs_profman_save(const hs_profman *job, const hs_handle *output, const hs_art_profile *profile,
                     hs_error *error)
{
    hs_bytes bytes;
    if (!hs_art_write(&bytes, profile->arena, profile, error) ||
        !check_size(job, bytes, profile->version, error))
        return hs_fail_in(error, "cannot save %s", output->path);
    if (profile->version != HS_ART_016)
        hs_art_warn_if_large(job->arena, bytes,
                             hs_format(job->arena, "profile in %s", output->path));
    return hs_handle_write(output, bytes, error);
}
