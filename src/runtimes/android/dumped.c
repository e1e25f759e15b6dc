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

static bool read_dump(hs_reading *reading, hs_error *error)
{
    hs_android_build *android =
        reading->build->is_library ? NULL : hs_android_build_of(reading->build);
    hs_art_dumped dumped;
    if (!hs_art_dump_read(&dumped, reading->profile.arena, reading->file,
                          android ? &android->app : &no_app, error))
        return false;
    hs_profile_size held = hs_art_measure(&dumped.adopted);
    if (dumped.first_numbered.dex.key.size &&
        held.methods + held.classes + dumped.named.entries.count == 0)
        return fail_for_indices(reading, &dumped.first_numbered, error);
    /* A minifier's names mean other code in each build. */
    if (android && android->symbols.mapping && dumped.first_named.has_checksum)
        return fail_for_build(reading, &dumped.first_named, error);

    tell_what_is_left_out(reading, &dumped);
    reading->profile = dumped.named;
    reading->held = held;
    reading->foreign = dumped.unusable;
    return !android || hs_android_take_adopted(reading, &dumped.adopted, error);
}

static bool describe_dump(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_art_dumped dumped;
    if (!hs_art_dump_read(&dumped, reading->profile.arena, reading->file, &no_app, error))
        return false;
    hs_json_set_count(facts, "methods_by_index", dumped.unusable.methods);
    hs_json_set_count(facts, "classes_by_index", dumped.unusable.classes);
    reading->profile = dumped.named;
    return true;
}

const hs_reader hs_art_dump_reader = {
    .name = "art-dump",
    .title = "a dump of ART profiles",
    .runtime = &hs_android_runtime,
    /* Its banner serves as one, so a dump that is rewritten is replaced and not edited as a list.
     */
    .recognition = HS_BY_MAGIC,
    .recognise = hs_art_dump_recognise,
    .read = read_dump,
    .describe = describe_dump,
};
