#include "runtimes/android/dm.h"

#include "base/path.h"
#include "formats/art/archive.h"
#include "formats/art/bind.h"
#include "formats/art/file.h"
#include "formats/art/naming.h"
#include "runtimes/android/build.h"

/* A device reads only the version of its own release. */
static const struct {
    const char *folder;
    hs_art_version version;
} editions[] = {{"", HS_ART_015}, {"api-28-30/", HS_ART_010}};

/* Whether it is the first dex file of an APK. A bundle or a bare dex file is not installed. */
static bool starts_apk(const hs_dex_source *source)
{
    return source->zip && strcmp(source->entry.name, "classes.dex") == 0;
}

static hs_art_profile part_in(const hs_file *apk, const hs_art_profile *whole, const hs_app *app)
{
    hs_art_profile part = hs_art_profile_new(whole->arena, whole->version);
    part.extras = whole->extras;
    for (size_t i = 0; i < whole->dexes.count; i++) {
        const hs_art_dex *dex = &whole->dexes.items[i];
        if (app->dexes.items[hs_art_match_dex(app, whole, dex)].source->file.path != apk->path)
            continue;
        hs_names_add(&part.keys, dex->key);
        HS_PUSH(part.arena, &part.dexes, *dex);
    }
    /* Before 015, inline caches name dex files by position, so they are dropped if only some of the
     * dex files are kept. */
    for (size_t i = 0;
         part.version < HS_ART_015 && part.dexes.count < whole->dexes.count && i < part.dexes.count;
         i++)
        part.dexes.items[i].caches.count = part.dexes.items[i].settled_count = 0;
    return part;
}

static bool write_dm(hs_bytes *out, const hs_art_profile *profile, const hs_app *app,
                     hs_error *error)
{
    hs_art_metadata metadata = hs_art_metadata_of(profile->arena, profile, app);
    hs_bytes bare;
    return hs_art_write(&bare, profile->arena, profile, error) &&
           hs_art_write_dm(out, profile->arena, bare,
                           hs_art_metadata_write(profile->arena, &metadata), error);
}

bool hs_android_add_dm_files(hs_products *products, hs_build *build, const hs_profile *bound,
                             hs_error *error)
{
    hs_arena *arena = build->arena;
    hs_android_build *android = hs_android_build_of(build);
    hs_names taken = {arena};
    for (size_t i = 0; i < products->files.count; i++)
        hs_names_add(&taken, hs_path_key(arena, products->files.items[i].path));
    size_t emitted = taken.texts.count;
    for (size_t e = 0; android && e < HS_COUNT(editions); e++) {
        hs_art_profile whole = hs_art_index(arena, bound, &android->symbols, editions[e].version);
        for (size_t i = 0; i < android->sources.count; i++) {
            const hs_file *apk = &android->sources.items[i].file;
            if (!starts_apk(&android->sources.items[i]))
                continue;
            hs_text name = hs_path_stem(apk->path);
            hs_product dm = {
                hs_path_join(arena, build->settings->out,
                             hs_format(arena, "%s%.*s.dm", editions[e].folder, HS_SHOW(name)))};
            size_t known = taken.texts.count;
            uint32_t number = hs_names_add(&taken, hs_path_key(arena, dm.path));
            if (number < emitted)
                continue;
            if (number < known)
                return hs_fail(error, HS_USAGE, "%s would be written twice", dm.path) ||
                       hs_hint(error, "give the APKs different file names");
            hs_art_profile part = part_in(apk, &whole, &android->app);
            if (!write_dm(&dm.content, &part, &android->app, error))
                return hs_fail_in(error, "%s", dm.path);
            HS_PUSH(arena, &products->files, dm);
        }
    }
    return true;
}
