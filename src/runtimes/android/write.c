/* The formats that an Android profile can be written in. */
#include "formats/art/archive.h"
#include "formats/art/bind.h"
#include "formats/art/consumers.h"
#include "formats/art/file.h"
#include "formats/art/text.h"
#include "runtimes/android/build.h"

/* A primitive class goes unsaid: devices record them, and they have no code to compile. */
static void note_refused_methods(hs_build *build, const hs_profile *profile, size_t count)
{
    const hs_entry *first = profile->entries.items;
    while (first->kind != HS_METHOD || !hs_art_refused_by_profgen(first->kind, first->name))
        first++;
    build->has_told_losses = true;
    hs_note("the rules leave out %s that profgen would refuse, such as %.*s; the format "
            "text-profman keeps them",
            hs_format_noun(build->arena, count, "method"), HS_SHOW(first->name));
}

static bool write_text(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                       hs_build *build, hs_error *error)
{
    (void)error;
    hs_buffer text = {build->arena};
    size_t left_out = hs_art_write_text(&text, profile, (hs_art_text_form)writer->variant);
    if (left_out && writer->variant == HS_TEXT_BASELINE && !build->has_told_losses)
        note_refused_methods(build, profile, left_out);
    *out = hs_buffer_view(&text);
    return true;
}

static bool index_for(hs_art_profile *out, const hs_writer *writer, const hs_profile *profile,
                      hs_build *build, hs_error *error)
{
    if (build->is_library) {
        hs_error_set(error, HS_USAGE, "the format %s needs dex files, and %s has class files",
                     writer->name, build->apps.items[0].path);
        return hs_hint(error,
                       "a library ships its rules as text, and the app's build compiles them");
    }
    *out = hs_art_index(build->arena, profile, &hs_android_build_of(build)->symbols,
                        (hs_art_version)writer->variant);
    return true;
}

static hs_bytes metadata_for(const hs_art_profile *indexed, hs_build *build)
{
    hs_art_metadata metadata =
        hs_art_metadata_of(build->arena, indexed, &hs_android_build_of(build)->app);
    return hs_art_metadata_write(build->arena, &metadata);
}

static bool write_binary(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                         hs_build *build, hs_error *error)
{
    hs_art_profile indexed;
    if (!index_for(&indexed, writer, profile, build, error) ||
        !hs_art_write(out, build->arena, &indexed, error))
        return false;
    if (indexed.version != HS_ART_016)
        hs_art_warn_if_large(build->arena, *out,
                             hs_format(build->arena, "%s profile", writer->name));
    return true;
}

static bool write_metadata(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                           hs_build *build, hs_error *error)
{
    hs_art_profile indexed;
    if (!index_for(&indexed, writer, profile, build, error))
        return false;
    *out = metadata_for(&indexed, build);
    return true;
}

static bool write_dm(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                     hs_build *build, hs_error *error)
{
    hs_art_profile indexed;
    hs_bytes bare;
    if (!index_for(&indexed, writer, profile, build, error) ||
        !hs_art_write(&bare, build->arena, &indexed, error))
        return false;
    hs_art_warn_if_large(build->arena, bare, "dm profile");
    return hs_art_write_dm(out, build->arena, bare, metadata_for(&indexed, build), error);
}

const hs_writer hs_android_writers[] = {
    {"text", &hs_android_runtime, false, HS_TEXT_BASELINE, write_text},
    {"text-profman", &hs_android_runtime, false, HS_TEXT_PROFMAN, write_text},
    {"startup", &hs_android_runtime, false, HS_TEXT_STARTUP, write_text, .is_partial = true},
    {"art-001", &hs_android_runtime, true, HS_ART_001, write_binary},
    {"art-005", &hs_android_runtime, true, HS_ART_005, write_binary},
    {"art-009", &hs_android_runtime, true, HS_ART_009, write_binary},
    {"art-010", &hs_android_runtime, true, HS_ART_010, write_binary},
    {"art-015", &hs_android_runtime, true, HS_ART_015, write_binary},
    {"art-016", &hs_android_runtime, true, HS_ART_016, write_binary},
    {"profm", &hs_android_runtime, true, HS_ART_010, write_metadata, .is_partial = true},
    {"dm", &hs_android_runtime, true, HS_ART_015, write_dm},
    {0},
};
