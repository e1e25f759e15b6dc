#include "commands/embed/package.h"

#include <ctype.h>

#include "base/zip_edit.h"
#include "formats/art/archive.h"

#define SIGNING_BLOCK_MAGIC HS_TEXT("APK Sig Block 42")
#define SOURCE_STAMP "stamp-cert-sha256"

static bool has_entry(const hs_embed_package *package, const char *name)
{
    for (size_t i = 0; i < package->layout.records.count; i++)
        if (hs_text_is(package->layout.records.items[i].central.name, name))
            return true;
    return false;
}

static const char *place_of_profile(const hs_embed_package *package)
{
    return package->is_bundle ? HS_ART_BUNDLE_PROFILE : HS_ART_APK_PROFILE;
}

static bool refuse(const char *path, const char *cause, hs_error *error)
{
    hs_error_set(error, HS_BAD_INPUT, "%s is not an APK or a bundle with code: %s", path, cause);
    return hs_hint(error, "give the .apk or .aab that the build packages");
}

bool hs_embed_package_open(hs_embed_package *out, hs_arena *arena, const char *path,
                           hs_error *error)
{
    *out = (hs_embed_package){0};
    hs_file_kind kind = hs_file_kind_of(path);
    if (kind == HS_FILE_FOLDER || kind == HS_FILE_STREAM)
        return refuse(path, kind == HS_FILE_FOLDER ? "it is a folder" : "it is a pipe or a device",
                      error);
    if (!hs_file_read(&out->file, arena, path, error))
        return false;
    if (!hs_zip_recognise(out->file.bytes))
        return refuse(path, "it is no zip archive", error);
    if (!hs_zip_layout_read(&out->layout, arena, out->file.bytes, error))
        return hs_fail_in(error, "%s", path);
    out->is_bundle = !has_entry(out, "classes.dex");
    if (out->is_bundle && !has_entry(out, "base/dex/classes.dex"))
        return refuse(path, "it has neither classes.dex nor base/dex/classes.dex", error);
    if (out->is_bundle && has_entry(out, "base/" HS_ART_APK_PROFILE)) {
        hs_error_set(
            error, HS_BAD_INPUT,
            "%s has base/" HS_ART_APK_PROFILE ", where bundletool would put the new profile", path);
        return hs_hint(error, "take it out of the app's assets, and give it to `hotset update`");
    }
    if (has_entry(out, place_of_profile(out)))
        out->embedded = place_of_profile(out);
    else if (out->is_bundle && has_entry(out, HS_ART_OLD_BUNDLE_PROFILE))
        out->embedded = HS_ART_OLD_BUNDLE_PROFILE;
    return true;
}

/* The name of a file that is directly in META-INF; empty for any other entry. */
static hs_text name_in_meta_inf(hs_text entry)
{
    return hs_text_skip(&entry, HS_TEXT("META-INF/")) && !hs_text_has(entry, '/') ? entry
                                                                                  : HS_TEXT("");
}

static bool is_in_any_case(hs_text text, const char *capitals)
{
    size_t same = 0;
    while (same < text.size && capitals[same] &&
           toupper((unsigned char)text.data[same]) == capitals[same])
        same++;
    return same == text.size && !capitals[same];
}

/* By the names that the JAR specification reserves. */
static bool is_jar_signature(hs_text entry)
{
    static const char *const extensions[] = {".SF", ".RSA", ".DSA", ".EC"};
    hs_text name = name_in_meta_inf(entry);
    for (size_t i = 0; i < HS_COUNT(extensions); i++)
        if (is_in_any_case(hs_text_from(name, hs_text_find_last(name, '.')), extensions[i]))
            return true;
    return is_in_any_case(hs_text_slice(name, 0, 4), "SIG-");
}

static bool has_jar_signature(const hs_embed_package *package)
{
    for (size_t i = 0; i < package->layout.records.count; i++)
        if (is_jar_signature(package->layout.records.items[i].central.name))
            return true;
    return false;
}

bool hs_embed_package_is_signed(const hs_embed_package *package)
{
    return hs_text_ends(package->layout.before_directory, SIGNING_BLOCK_MAGIC) ||
           has_jar_signature(package);
}

/* Whether the entry is that profile, or the metadata beside it. */
static bool is_of_pair(hs_text entry, const char *profile)
{
    return profile && hs_text_skip(&entry, hs_text_of(profile)) &&
           (entry.size == 0 || hs_text_is(entry, "m"));
}

bool hs_embed_package_copy(hs_texts *out, hs_arena *arena, const hs_embed_package *package,
                           const hs_art_baseline *baseline, hs_error *error)
{
    const char *place = place_of_profile(package);
    /* Without a JAR signature, the manifest holds no digests and is an entry like any other. */
    bool is_manifest_signed = has_jar_signature(package);
    hs_zip_edit edit = {0};
    for (uint32_t i = 0; i < package->layout.records.count; i++) {
        hs_text entry = package->layout.records.items[i].central.name;
        if (is_of_pair(entry, place) || is_of_pair(entry, package->embedded) ||
            is_jar_signature(entry) || hs_text_is(entry, SOURCE_STAMP) ||
            (is_manifest_signed && is_in_any_case(name_in_meta_inf(entry), "MANIFEST.MF")))
            hs_bits_add(&edit.removed, arena, i);
    }
    HS_PUSH(arena, &edit.added, (hs_zip_member){place, baseline->profile});
    HS_PUSH(arena, &edit.added,
            (hs_zip_member){hs_format(arena, "%sm", place), baseline->metadata});
    /* The APK Signing Block belongs to no entry, so it is not copied. */
    return hs_zip_edit_apply(out, arena, &package->layout, &edit, error) ||
           hs_fail_in(error, "%s", package->file.path);
}
