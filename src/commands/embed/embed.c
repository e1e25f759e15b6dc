#include "commands/embed/embed.h"

#include "base/outputs.h"
#include "base/path.h"
#include "base/spared.h"
#include "commands/embed/package.h"
#include "engine/build.h"
#include "formats/art/bind.h"
#include "formats/art/file.h"
#include "formats/art/losses.h"
#include "formats/art/naming.h"
#include "formats/dex/manifest.h"
#include "runtimes/android/build.h"

/* The copy may replace the package itself, which it holds whole. */
static bool check_output(const hs_build *build, const char *output, hs_error *error)
{
    const hs_settings *settings = build->settings;
    hs_strings files = hs_build_list_files(build);
    hs_spared spared = {{build->arena}};
    hs_spared_add(&spared, settings->reference);
    hs_spared_add_all(&spared, &files);
    return hs_path_is_same(build->arena, settings->apps.items[0], output) ||
           hs_spared_check(&spared, output, error);
}

/* The installer would take a split's profile for that of the base. */
static bool check_not_split(hs_arena *arena, const hs_dex_source *source, hs_error *error)
{
    hs_zip_entry entry;
    hs_bytes manifest;
    if (!hs_zip_find(&entry, source->zip, "AndroidManifest.xml"))
        return true;
    if (!hs_zip_read(&manifest, arena, source->zip, &entry, error))
        return hs_fail_in(error, "%s", source->file.path);
    const char *split = hs_manifest_attribute(arena, manifest, "split");
    if (!split || !*split)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s is the split `%s`, and only a base APK embeds a profile",
                 source->file.path, split);
    return hs_hint(error, "give the base APK or the bundle; `hotset export --app` writes a .dm "
                          "file for each split");
}

static void warn_of_other_build(const hs_art_profile *embedded, const hs_app *app, const char *name)
{
    hs_profile_size stale = {0};
    for (size_t i = 0; i < embedded->dexes.count; i++) {
        if (hs_art_match_dex(app, embedded, &embedded->dexes.items[i]) != HS_NONE)
            continue;
        hs_profile_size size = hs_art_measure_dex(&embedded->dexes.items[i]);
        stale.methods += size.methods;
        stale.classes += size.classes;
    }
    if (stale.methods || stale.classes)
        hs_warn("%s has %s and %s of another build, which no device would use and which cannot be "
                "united; to keep them, give their rules to `hotset update`",
                name, hs_format_noun(embedded->arena, stale.methods, "method"),
                hs_format_noun(embedded->arena, stale.classes, "class"));
}

/* What the package embeds for its own dex files. It stays by index, so it needs no mapping. What
 * cannot be used is no reason to fail, since a device cannot use it either. */
static hs_art_profile read_own_profile(hs_arena *arena, const hs_embed_package *package,
                                       const hs_app *app)
{
    hs_art_profile own = hs_art_profile_of_app(arena, app), embedded;
    hs_zip *zip = app->dexes.items[0].source->zip;
    hs_zip_entry entry;
    hs_bytes bytes;
    hs_error failure = {0};
    if (!package->embedded || !hs_zip_find(&entry, zip, package->embedded))
        return own;
    const char *name = hs_format(arena, "%s: %s", package->file.path, package->embedded);
    if (hs_zip_read(&bytes, arena, zip, &entry, &failure) &&
        hs_art_read(&embedded, arena, bytes, NULL, &failure) &&
        hs_art_adopt(&own, app, &embedded, &failure)) {
        warn_of_other_build(&embedded, app, name);
        hs_art_warn_of_losses(arena, hs_art_losses_of(&embedded, false), name);
        return own;
    }
    hs_warn("%s cannot be read (%s), so it cannot be united; to keep it, give its rules to "
            "`hotset update`",
            name, failure.message);
    return hs_art_profile_of_app(arena, app);
}

static void note_losses(hs_arena *arena, hs_profile_size whole, hs_profile_size written)
{
    if (whole.caches)
        hs_note("the embedded profile lacks %s, which its installer would discard; the .dm files "
                "of `hotset export --app` have the reference's",
                hs_format_noun(arena, whole.caches, "inline cache"));
    if (whole.classes > written.classes)
        hs_note("the embedded profile lacks %s that version 010 cannot name, such as arrays; the "
                ".dm file of `hotset export --app` has the reference's",
                hs_format_noun(arena, whole.classes - written.classes, "class"));
}

static bool make_baseline(hs_art_baseline *out, hs_profile_size *own, hs_build *build,
                          const hs_embed_package *package, const hs_profile *present,
                          hs_error *error)
{
    hs_arena *arena = build->arena;
    hs_android_build *android = hs_android_build_of(build);
    hs_art_profile united = read_own_profile(arena, package, &android->app);
    hs_art_profile reference = hs_art_index(arena, present, &android->symbols, HS_ART_015);
    if (!hs_art_unite(&united, &reference, error))
        return hs_fail_in(error, "%s", package->file.path);
    hs_art_settle(&united);
    if (!hs_art_baseline_write(out, &united, &android->app, error))
        return hs_fail_in(error, "%s", package->file.path);
    hs_profile_size whole = hs_art_measure(&united), given = hs_art_measure(&reference);
    *own = (hs_profile_size){.methods = whole.methods - given.methods,
                             .classes = whole.classes - given.classes};
    note_losses(arena, whole, out->size);
    hs_art_warn_if_large(arena, out->profile, "embedded profile");
    return true;
}

bool hs_embed(hs_embedded *out, hs_arena *arena, const hs_settings *settings, const char *output,
              hs_error *error)
{
    hs_embed_package package;
    hs_found found;
    hs_build build;
    if (!hs_embed_package_open(&package, arena, settings->apps.items[0], error) ||
        !hs_found_read(&found, &build, arena, settings, error) ||
        !check_output(&build, output, error) ||
        !check_not_split(arena, hs_android_build_of(&build)->app.dexes.items[0].source, error))
        return false;
    hs_profile present = hs_profile_without_absent(arena, &found.reference.bound);
    const char *doubt = hs_build_doubt_names(&build, &present);
    if (doubt)
        hs_warn("%s", doubt);
    hs_art_baseline baseline;
    *out = (hs_embedded){hs_found_describe(&found, &present)};
    if (!make_baseline(&baseline, &out->own, &build, &package, &present, error))
        return false;
    out->size = baseline.size;
    out->is_bundle = package.is_bundle;
    out->was_signed = hs_embed_package_is_signed(&package);
    if (baseline.size.methods + baseline.size.classes == 0)
        return hs_output_write(output, package.file.bytes, error);
    hs_texts parts;
    hs_outputs *outputs = hs_outputs_new(arena);
    return hs_embed_package_copy(&parts, arena, &package, &baseline, error) &&
           hs_outputs_stage_parts(outputs, output, &parts, error) &&
           hs_outputs_publish(outputs, error);
}
