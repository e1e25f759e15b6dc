#include "commands/check/android/dm.h"

#include "base/path.h"
#include "formats/art/archive.h"
#include "formats/art/file.h"
#include "formats/art/naming.h"
#include "runtimes/android/build.h"

static void warn(const hs_checked_profile *checked, const hs_file *dm, const char *text)
{
    hs_findings_add(checked->findings, dm->path, 1, HS_WARNING, "dm", text);
}

static bool is_apk_name(const char *path)
{
    return hs_text_ends(hs_text_of(path), HS_TEXT(".apk"));
}

static bool has_dm_name(const char *path)
{
    return hs_text_ends(hs_text_of(path), HS_TEXT(".dm"));
}

static const char *name_for(hs_arena *arena, const char *apk)
{
    return hs_format(arena, "%.*s.dm", HS_SHOW(hs_path_stem(apk)));
}

static bool open_archive(hs_zip **out, hs_arena *arena, const hs_file *file)
{
    return hs_zip_recognise(file->bytes) && hs_zip_open(out, arena, file->bytes, &(hs_error){0});
}

bool hs_check_is_dm(hs_arena *arena, const hs_file *file)
{
    hs_zip *zip;
    return has_dm_name(file->path) || (open_archive(&zip, arena, file) &&
                                       hs_zip_find(&(hs_zip_entry){0}, zip, HS_ART_DM_PROFILE));
}

bool hs_check_dm_is_for(const char *dm, const char *apk)
{
    return is_apk_name(apk) && has_dm_name(dm) &&
           hs_text_equal(hs_path_stem(dm), hs_path_stem(apk));
}

static hs_strings list_folder(hs_arena *arena, const char *folder)
{
    hs_strings names = {0}, paths = {0};
    if (!hs_folder_list(&names, arena, folder, &(hs_error){0}))
        return paths;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = hs_path_join(arena, folder, names.items[i]);
        if (names.items[i][0] != '.' && hs_file_kind_of(path) == HS_FILE_REGULAR)
            HS_PUSH(arena, &paths, path);
    }
    return paths;
}

/* The base comes first. Those in an .apks are among them, and so are splits with no code. */
static hs_strings list_apks(const hs_build *build)
{
    const hs_android_build *android = hs_android_build_of(build);
    hs_strings paths = {0};
    for (size_t i = 0; android && i < android->sources.count; i++)
        HS_PUSH(build->arena, &paths, android->sources.items[i].file.path);
    for (size_t i = 0; i < build->apps.count; i++)
        HS_PUSH(build->arena, &paths, build->apps.items[i].path);
    return paths;
}

static const char *find_pair(const char *dm, const hs_strings *apks)
{
    for (size_t i = 0; i < apks->count; i++)
        if (hs_check_dm_is_for(dm, apks->items[i]))
            return apks->items[i];
    return NULL;
}

/* The APK whose code the profile lists: `preferred` if it is one of them. NULL for none. */
static const char *find_owner(const hs_build *build, const hs_art_profile *profile,
                              const char *preferred)
{
    const hs_android_build *android = hs_android_build_of(build);
    const char *owner = NULL;
    for (size_t i = 0; android && i < profile->dexes.count; i++) {
        uint32_t at = hs_art_match_dex(&android->app, profile, &profile->dexes.items[i]);
        const char *path = at == HS_NONE ? NULL : android->app.dexes.items[at].source->file.path;
        if (path && (!owner || (preferred && strcmp(path, preferred) == 0)))
            owner = path;
    }
    return owner;
}

/* False also for one that has no such entry, and then `failure` has no message. */
static bool read_profile(hs_art_profile *out, hs_arena *arena, const hs_file *dm, hs_error *failure)
{
    hs_zip *zip;
    hs_zip_entry entry;
    hs_bytes bytes;
    return open_archive(&zip, arena, dm) && hs_zip_find(&entry, zip, HS_ART_DM_PROFILE) &&
           hs_zip_read(&bytes, arena, zip, &entry, failure) &&
           hs_art_read(out, arena, bytes, NULL, failure);
}

/* With no APK at hand, any name may be right. */
static void check_name(const hs_checked_profile *checked, const hs_file *dm, hs_strings apks)
{
    hs_arena *arena = checked->findings->arena;
    hs_strings beside = list_folder(arena, hs_path_folder(arena, dm->path));
    if (find_pair(dm->path, &apks) || find_pair(dm->path, &beside))
        return;
    hs_art_profile profile;
    const char *meant = read_profile(&profile, arena, dm, &(hs_error){0})
                            ? find_owner(checked->build, &profile, NULL)
                            : NULL;
    for (size_t i = 0; (!meant || !is_apk_name(meant)) && i < apks.count + beside.count; i++)
        meant = i < apks.count ? apks.items[i] : beside.items[i - apks.count];
    if (meant && is_apk_name(meant))
        warn(checked, dm,
             hs_format(arena,
                       "the package manager pairs a .dm only with the APK of the same name, and "
                       "there is none; for %s, name it %s",
                       hs_path_name(meant), name_for(arena, meant)));
}

static void check_entries(const hs_checked_profile *checked, const hs_file *dm)
{
    hs_arena *arena = checked->findings->arena;
    hs_zip *zip;
    if (!open_archive(&zip, arena, dm)) {
        warn(checked, dm,
             "this is no zip archive, so the installation fails; `hotset convert --to dm` writes "
             "one");
        return;
    }
    if (hs_zip_find(&(hs_zip_entry){0}, zip, HS_ART_DM_PROFILE))
        return;
    const char *misnamed = NULL;
    for (size_t i = 0; !misnamed && i < hs_zip_count(zip); i++)
        if (hs_text_ends(hs_text_of(hs_zip_name(zip, i)), HS_TEXT(".prof")))
            misnamed = hs_zip_name(zip, i);
    /* A store may send one that has only the results of verification. */
    if (misnamed || !hs_zip_find(&(hs_zip_entry){0}, zip, "primary.vdex"))
        warn(checked, dm,
             hs_format(arena, "ART reads only the entry " HS_ART_DM_PROFILE ", and this has %s%s",
                       misnamed ? misnamed : "none", misnamed ? " instead" : ""));
}

void hs_check_named_dm(const hs_checked_profile *checked, const hs_file *dm, hs_strings apks)
{
    hs_strings all = list_apks(checked->build);
    for (size_t i = 0; i < apks.count; i++)
        HS_PUSH(checked->findings->arena, &all, apks.items[i]);
    check_name(checked, dm, all);
    check_entries(checked, dm);
}

/* `if_unusable` is the severity of a profile that is damaged or of another build. With HS_NOTE,
 * that is reported elsewhere. */
static void check_content(hs_dm_versions *found, const hs_checked_profile *checked,
                          const hs_file *dm, const hs_strings *apks, hs_severity if_unusable)
{
    hs_arena *arena = checked->findings->arena;
    const char *apk = find_pair(dm->path, apks);
    hs_art_profile profile;
    hs_error failure = {0};
    bool is_read = apk && read_profile(&profile, arena, dm, &failure);
    if (is_read ? profile.dexes.count == 0 : !failure.message[0])
        return;
    const char *owner = is_read ? find_owner(checked->build, &profile, apk) : NULL;
    if (!owner && if_unusable != HS_NOTE)
        hs_findings_add(checked->findings, dm->path, 1, if_unusable, "dm",
                        is_read
                            ? hs_format(arena, "this is of another build of %s, so ART ignores it",
                                        hs_path_name(apk))
                            : hs_format(arena, "this is damaged: %s", failure.message));
    if (!owner)
        return;
    if (strcmp(owner, apk) != 0) {
        warn(checked, dm,
             hs_format(arena, "this is paired with %s, but holds the profile of %s; name it %s",
                       hs_path_name(apk), hs_path_name(owner), name_for(arena, owner)));
    } else if (profile.version != HS_ART_010 && profile.version != HS_ART_015) {
        warn(checked, dm,
             hs_format(arena,
                       "its profile is of version %03d; API 28 to 30 read only 010, and later "
                       "levels only 015",
                       (int)profile.version));
    } else if (strcmp(apk, apks->items[0]) == 0) {
        found->has_010 |= profile.version == HS_ART_010;
        found->has_015 |= profile.version == HS_ART_015;
    }
}

static void check_folder(hs_dm_versions *found, const hs_checked_profile *checked,
                         const char *folder, const hs_check_files *files, const hs_strings *apks)
{
    hs_arena *arena = checked->findings->arena;
    hs_strings paths = list_folder(arena, folder);
    for (size_t i = 0; i < paths.count; i++) {
        hs_file dm;
        if (is_apk_name(paths.items[i]) || hs_check_files_have(files, paths.items[i]) ||
            !hs_file_read(&dm, arena, paths.items[i], &(hs_error){0}) ||
            !hs_check_is_dm(arena, &dm))
            continue;
        hs_findings_add_file(checked->findings, dm.path);
        check_name(checked, &dm, *apks);
        check_entries(checked, &dm);
        check_content(found, checked, &dm, apks, HS_WARNING);
    }
}

hs_dm_versions hs_check_dms(const hs_checked_profile *checked, const hs_check_files *files,
                            bool are_read)
{
    const hs_strings *given = &checked->build->settings->apps;
    hs_strings apks = list_apks(checked->build);
    hs_dm_versions found = {0};
    for (size_t i = 0; i < files->all.count; i++)
        check_content(&found, checked, &files->all.items[i].file, &apks,
                      are_read ? HS_NOTE : HS_ERROR);
    for (size_t i = 0; i < given->count; i++)
        if (hs_file_kind_of(given->items[i]) == HS_FILE_FOLDER)
            check_folder(&found, checked, given->items[i], files, &apks);
    return found;
}
