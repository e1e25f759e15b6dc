#include "commands/check/android/embedded.h"

#include "commands/check/android/size.h"
#include "formats/art/file.h"
#include "formats/art/metadata.h"
#include "formats/art/naming.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/build.h"

typedef struct embedded_check {
    hs_findings *findings;
    const hs_file *package;
    hs_art_embedded found;
    hs_art_profile profile;
} embedded_check;

static void report(const embedded_check *check, hs_severity severity, const char *text)
{
    hs_findings_add(check->findings, check->package->path, 1, severity, "embedded",
                    hs_format(check->findings->arena, "%s %s", check->found.name, text));
}

static bool check_checksums(const embedded_check *check, const hs_app *app)
{
    bool is_sound = true;
    for (size_t i = 0; i < check->profile.dexes.count; i++) {
        const hs_art_dex *dex = &check->profile.dexes.items[i];
        if (hs_art_match_dex(app, &check->profile, dex) != HS_NONE)
            continue;
        is_sound = false;
        report(check, HS_ERROR,
               hs_format(check->findings->arena,
                         "is of another build, so ART ignores it: no dex file here fits its %.*s "
                         "(checksum %08x); compile it after the last step that changes code",
                         HS_SHOW(dex->key), dex->checksum));
    }
    return is_sound;
}

/* Returns its version, or 0 if it cannot be used. */
static unsigned check_metadata(const embedded_check *check)
{
    hs_arena *arena = check->findings->arena;
    hs_art_metadata metadata;
    hs_error failure = {0};
    if (!check->found.has_metadata) {
        report(check, HS_ERROR, "has no baseline.profm beside it, which Android 12 and later need");
    } else if (!hs_art_metadata_read(&metadata, arena, check->found.metadata, &failure)) {
        report(check, HS_ERROR,
               hs_format(arena, "has a damaged baseline.profm: %s", failure.message));
    } else if (metadata.version < 2) {
        report(check, HS_WARNING,
               "has a baseline.profm of version 001; Android 12 and later need 002");
        return metadata.version;
    } else {
        bool fits = metadata.dexes.count == check->profile.dexes.count;
        for (size_t i = 0; fits && i < metadata.dexes.count; i++)
            fits = hs_names_find(&check->profile.keys, metadata.dexes.items[i].key) != HS_NONE;
        if (fits)
            return metadata.version;
        report(check, HS_ERROR, "and its baseline.profm list different dex files");
    }
    return 0;
}

hs_embedded hs_check_embedded(const hs_checked_profile *checked, const hs_file *package,
                              bool needs_entries)
{
    hs_arena *arena = checked->findings->arena;
    embedded_check check = {checked->findings, package};
    hs_error failure = {0};
    hs_embedded result = {true, .obstacle = "the embedded one is damaged"};
    if (!hs_art_unwrap(&check.found, arena, package, &failure)) {
        hs_findings_add_failure(check.findings, package->path, "embedded", &failure);
        return result;
    }
    if (!check.found.name)
        return (hs_embedded){.obstacle = "the package embeds none"};
    /* bundletool stores it when it makes APKs of a bundle. */
    if (!check.found.is_stored && hs_text_starts(hs_text_of(check.found.name), HS_TEXT("assets/")))
        report(&check, HS_ERROR,
               "or its .profm is compressed, and is only installed if both are stored");
    if (!hs_art_read(&check.profile, arena, check.found.profile, NULL, &failure)) {
        report(&check, HS_ERROR, hs_format(arena, "is damaged: %s", failure.message));
        return result;
    }
    if (check.profile.version != HS_ART_010)
        report(&check, HS_ERROR,
               hs_format(arena, "is of version %03d, and is only installed if it is 010",
                         (int)check.profile.version));
    hs_profile_size size = hs_art_measure(&check.profile);
    if (size.methods + size.classes == 0 && needs_entries)
        report(&check, HS_ERROR, "is empty: no rule matched the app when it was compiled");
    else if (size.methods + size.classes == 0)
        hs_note("the profile in %s is empty, as the rules are", package->path);
    result.metadata_version = check_metadata(&check);
    bool fits = check_checksums(&check, &hs_android_build_of(checked->build)->app);
    result.is_sound = fits && size.methods + size.classes;
    if (!result.is_sound)
        result.obstacle =
            fits ? "the embedded one is empty" : "the embedded one is of another build";
    else
        result.obstacle =
            check.profile.version == HS_ART_010 ? NULL : "the embedded one is not of version 010";
    result.size = hs_art_inflated_size(check.found.profile);
    hs_checked_profile own = {checked->findings, checked->build, package->path};
    hs_check_compiled_size(&own, result.size);
    return result;
}
