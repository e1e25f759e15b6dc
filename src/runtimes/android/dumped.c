/* The text of plain `pm dump-profiles` on its way into the model. What is of the app's own dex
 * files is taken as a binary profile is, and other names as rules are. */
#include "formats/art/dump_read.h"
#include "formats/art/losses.h"
#include "formats/art/naming.h"
#include "runtimes/android/adopted.h"

static const hs_app no_app;

static bool fail_for_build(hs_reading *reading, const hs_art_dump_heading *heading, hs_error *error)
{
    reading->is_of_another_build = true;
    return hs_art_fail_for_build(error, &hs_android_build_of(reading->build)->app, &heading->dex,
                                 reading->file->path);
}

static bool fail_for_indices(hs_reading *reading, const hs_art_dump_heading *heading,
                             hs_error *error)
{
    if (heading->has_checksum)
        return hs_android_require_app(reading, "is a dump that has indices and no names", error) &&
               fail_for_build(reading, heading, error);
    hs_error_set(error, HS_BAD_INPUT, "%s is a dump that has indices and no checksums",
                 reading->file->path);
    return hs_hint(error, "nothing tells which build they are of; give the binary profile");
}

static void tell_what_is_left_out(const hs_reading *reading, const hs_art_dumped *dumped)
{
    hs_arena *arena = reading->profile.arena;
    const char *path = reading->file->path;
    hs_profile_size unusable = dumped->unusable;
    if (unusable.methods || unusable.classes)
        hs_warn("%s: the indices of %s and %s are left out, since no --app is known to have their "
                "dex files, such as %.*s",
                path, hs_format_noun(arena, unusable.methods, "method"),
                hs_format_noun(arena, unusable.classes, "class"),
                HS_SHOW(dumped->first_numbered.dex.key));
    if (unusable.caches)
        hs_note("%s: %s can be read only with the build that the device ran as --app", path,
                hs_format_noun(arena, unusable.caches, "inline cache"));
    hs_art_warn_of_losses(arena, (hs_art_losses){dumped->no_preload}, path);
}

/* Takes the names of dex files that the app lacks, as rules. Returns the first of those that is
 * known to be of another build, or NULL. */
static const hs_art_dump_heading *take_names(hs_reading *reading, const hs_art_dumped *dumped,
                                             const hs_app *app)
{
    const hs_art_dump_heading *of_another_build = NULL;
    for (size_t i = 0; i < dumped->named.count; i++) {
        const hs_art_dumped_names *dex = &dumped->named.items[i];
        if (hs_art_is_of_other_apk(app, &dumped->matched_apks, dex->heading.dex.key)) {
            hs_art_leave_out(&reading->foreign, reading->profile.arena,
                             hs_profile_measure(&dex->names), dex->heading.dex.key,
                             reading->file->path);
            continue;
        }
        if (!of_another_build && app->dexes.count && dex->heading.has_checksum)
            of_another_build = &dex->heading;
        for (size_t k = 0; k < dex->names.entries.count; k++)
            hs_profile_add(&reading->profile, dex->names.entries.items[k]);
    }
    hs_profile_seal(&reading->profile);
    return of_another_build;
}

/* A minifier's names mean other code in each build. */
static bool accept_another_build(hs_reading *reading, const hs_art_dump_heading *heading,
                                 hs_error *error)
{
    if (hs_android_build_of(reading->build)->symbols.mapping ||
        hs_android_runtime.minifier->find_short_name(&reading->profile).size)
        return fail_for_build(reading, heading, error);
    hs_note("%s is a dump of another build of %.*s, so it is matched by name", reading->file->path,
            HS_SHOW(heading->dex.key));
    return true;
}

static bool read_dump(hs_reading *reading, hs_error *error)
{
    hs_android_build *android =
        reading->build->is_library ? NULL : hs_android_build_of(reading->build);
    const hs_app *app = android ? &android->app : &no_app;
    hs_art_dumped dumped;
    if (!hs_art_dump_read(&dumped, reading->profile.arena, reading->file, app, error))
        return false;
    reading->held = hs_art_measure(&dumped.adopted);
    if (dumped.first_numbered.dex.key.size &&
        reading->held.methods + reading->held.classes + dumped.named.count == 0)
        return fail_for_indices(reading, &dumped.first_numbered, error);
    reading->foreign = dumped.unusable;
    const hs_art_dump_heading *of_another_build = take_names(reading, &dumped, app);
    if (of_another_build && !accept_another_build(reading, of_another_build, error))
        return false;
    tell_what_is_left_out(reading, &dumped);
    return !android || hs_android_take_adopted(reading, &dumped.adopted, error);
}

static bool describe_dump(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_art_dumped dumped;
    if (!hs_art_dump_read(&dumped, reading->profile.arena, reading->file, &no_app, error))
        return false;
    hs_json_set_count(facts, "methods_by_index", dumped.unusable.methods);
    hs_json_set_count(facts, "classes_by_index", dumped.unusable.classes);
    take_names(reading, &dumped, &no_app);
    return true;
}

const hs_reader hs_art_dump_reader = {
    .name = "art-dump",
    .title = "a dump of ART profiles",
    .runtime = &hs_android_runtime,
    /* Its banner counts as one. So a dump that is rewritten is replaced, not edited as a list. */
    .recognition = HS_BY_MAGIC,
    .recognise = hs_art_dump_recognise,
    .read = read_dump,
    .describe = describe_dump,
};
