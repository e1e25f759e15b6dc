/* The profile in a packaged APK or bundle, held to what androidx.profileinstaller and ART demand.
 */
#include "commands/check/subject.h"
#include "formats/art/file.h"
#include "formats/art/metadata.h"
#include "formats/art/naming.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/build.h"

typedef struct inspection {
    hs_findings *findings;
    const hs_file *package;
    hs_art_embedded found;
    hs_art_profile profile;
} inspection;

static void report(const inspection *look, hs_severity severity, const char *text)
{
    hs_findings_add(look->findings, look->package->path, 1, severity, "embedded",
                    hs_format(look->findings->arena, "%s %s", look->found.name, text));
}

static bool check_checksums(const inspection *look, const hs_app *app)
{
    bool is_sound = true;
    for (size_t i = 0; i < look->profile.dexes.count; i++) {
        const hs_art_dex *dex = &look->profile.dexes.items[i];
        if (hs_art_match_dex(app, &look->profile, dex) != HS_NONE)
            continue;
        is_sound = false;
        report(look, HS_ERROR,
               hs_format(look->findings->arena,
                         "is of another build, so ART ignores it: no dex file here fits its %.*s "
                         "(checksum %08x); compile it after the last step that changes code",
                         HS_SHOW(dex->key), dex->checksum));
    }
    return is_sound;
}

static void check_metadata(const inspection *look)
{
    hs_arena *arena = look->findings->arena;
    hs_art_metadata metadata;
    hs_error failure = {0};
    if (!look->found.has_metadata) {
        report(look, HS_ERROR, "has no baseline.profm beside it, which Android 12 and later need");
    } else if (!hs_art_metadata_read(&metadata, arena, look->found.metadata, &failure)) {
        report(look, HS_ERROR,
               hs_format(arena, "has a damaged baseline.profm: %s", failure.message));
    } else if (metadata.version < 2) {
        report(look, HS_WARNING,
               "has a baseline.profm of version 001; Android 12 and later need 002");
    } else {
        bool fits = metadata.dexes.count == look->profile.dexes.count;
        for (size_t i = 0; fits && i < metadata.dexes.count; i++)
            fits = hs_names_find(&look->profile.keys, metadata.dexes.items[i].key) != HS_NONE;
        if (!fits)
            report(look, HS_ERROR, "and its baseline.profm list different dex files");
    }
}

bool hs_check_embedded(bool *is_sound, hs_subject *subject, const hs_file *package)
{
    hs_arena *arena = subject->findings->arena;
    inspection look = {subject->findings, package};
    hs_error failure = {0};
    *is_sound = false;
    if (!hs_art_unwrap(&look.found, arena, package, &failure)) {
        hs_findings_add_failure(look.findings, package->path, "embedded", &failure);
        return true;
    }
    if (!look.found.name)
        return false;
    /* bundletool stores it when it makes APKs of a bundle. */
    if (!look.found.is_stored && hs_text_starts(hs_text_of(look.found.name), HS_TEXT("assets/")))
        report(&look, HS_ERROR,
               "or its .profm is compressed, and is only installed if both are stored");
    if (!hs_art_read(&look.profile, arena, look.found.profile, NULL, &failure)) {
        report(&look, HS_ERROR, hs_format(arena, "is damaged: %s", failure.message));
        return true;
    }
    if (look.profile.version != HS_ART_010)
        report(&look, HS_ERROR,
               hs_format(arena, "is of version %03d, and is only installed if it is 010",
                         (int)look.profile.version));
    hs_profile_size size = hs_art_measure(&look.profile);
    if (size.methods + size.classes == 0)
        report(&look, HS_ERROR, "is empty: no rule matched the app when it was compiled");
    check_metadata(&look);
    *is_sound = check_checksums(&look, &hs_android_build_of(subject->build)->app) &&
                size.methods + size.classes;
    hs_subject embedded = {subject->findings, subject->build, package->path};
    hs_check_compiled_size(&embedded, hs_art_inflated_size(look.found.profile));
    return true;
}
