/* extractProfile. */
#include "compat/profgen/files.h"
#include "formats/art/archive.h"
#include "formats/art/file.h"
#include "formats/art/losses.h"
#include "formats/art/naming.h"

static bool read_embedded(hs_art_profile *profile, hs_art_metadata *metadata, const hs_profgen *job,
                          hs_error *error)
{
    hs_arena *arena = job->arena;
    hs_file file;
    hs_zip *zip;
    hs_art_embedded found;
    if (!hs_file_read(&file, arena, job->apk, error))
        return false;
    if (!hs_zip_recognise(file.bytes))
        return hs_fail(error, HS_BAD_INPUT, "%s is not an APK or a bundle", job->apk);
    if (!hs_zip_open(&zip, arena, file.bytes, error) ||
        !hs_art_find_embedded(&found, arena, zip, error))
        return hs_fail_in(error, "%s", job->apk);
    if (!found.has_metadata) {
        hs_error_set(error, HS_BAD_INPUT, "%s has no %s", job->apk,
                     found.name ? hs_format(arena, "%sm", found.name)
                                : "assets/dexopt/baseline.prof");
        return hs_hint(error, "give a release build of an app that has a baseline profile");
    }
    if (!hs_art_read(profile, arena, found.profile, NULL, error))
        return hs_fail_in(error, "%s: %s", job->apk, found.name);
    hs_art_warn_of_losses(arena, hs_art_losses_of(profile, job->version >= HS_ART_015), job->apk);
    return hs_art_metadata_read(metadata, arena, found.metadata, error) ||
           hs_fail_in(error, "%s: %sm", job->apk, found.name);
}

/* The two files are tied by their keys, and need not be in one order. */
static bool align(hs_art_metadata *metadata, const hs_art_profile *profile, const hs_profgen *job,
                  hs_error *error)
{
    hs_art_metadata_dex *aligned = HS_NEW(job->arena, hs_art_metadata_dex, profile->dexes.count);
    for (size_t i = 0; i < metadata->dexes.count; i++) {
        uint32_t position = hs_names_find(&profile->keys, metadata->dexes.items[i].key);
        if (position != HS_NONE)
            aligned[position] = metadata->dexes.items[i];
    }
    *metadata = (hs_art_metadata){2, {aligned, profile->dexes.count, profile->dexes.count}};
    for (uint32_t i = 0; i < profile->dexes.count; i++) {
        if (aligned[i].key.size == 0)
            return hs_fail(error, HS_BAD_INPUT,
                           "%s: its profile has %.*s, and the metadata has not", job->apk,
                           HS_SHOW(profile->dexes.items[i].key));
        aligned[i].position = i;
    }
    return true;
}

/* Version 015 is void without type counts, which old metadata lacks and the dex files have. */
static bool count_types(hs_art_metadata *metadata, const hs_art_profile *profile,
                        const hs_profgen *job, hs_error *error)
{
    hs_symbols symbols = {0};
    for (size_t i = 0; job->version >= HS_ART_015 && i < profile->dexes.count; i++) {
        const hs_art_dex *entry = &profile->dexes.items[i];
        if (metadata->dexes.items[i].type_count)
            continue;
        if (!symbols.app && !hs_profgen_open_app(&symbols, job, error))
            return false;
        uint32_t position = hs_art_match_dex(symbols.app, profile, entry);
        if (position == HS_NONE)
            return hs_fail(error, HS_BAD_INPUT, "%s: its profile is of another build of %.*s",
                           job->apk, HS_SHOW(entry->key));
        metadata->dexes.items[i].type_count = hs_app_dex_at(symbols.app, position)->types.count;
    }
    return true;
}

bool hs_profgen_extract(const hs_profgen *job, hs_error *error)
{
    hs_art_profile profile;
    hs_art_metadata metadata;
    hs_bytes bare, archive;
    return read_embedded(&profile, &metadata, job, error) &&
           align(&metadata, &profile, job, error) && count_types(&metadata, &profile, job, error) &&
           hs_profgen_encode(&bare, job, &profile, &metadata, error) &&
           hs_art_write_dm(&archive, job->arena, bare, hs_art_metadata_write(job->arena, &metadata),
                           error) &&
           hs_profgen_save(job, archive, error);
}
