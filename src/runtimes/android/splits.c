#include "runtimes/android/splits.h"

#include "base/path.h"
#include "engine/app_folder.h"
#include "formats/dex/apk_set.h"

bool hs_android_is_later_variant(const char *path)
{
    hs_arena *scratch = hs_arena_new();
    hs_text module = hs_apk_set_module_of(hs_text_of(hs_path_name(path)));
    const char *first = hs_format(scratch, "%.*s-master.apk", HS_SHOW(module));
    bool is_later = module.size && strcmp(first, hs_path_name(path)) != 0 &&
                    hs_file_kind_of(hs_path_join(scratch, hs_path_folder(scratch, path), first)) ==
                        HS_FILE_REGULAR;
    hs_arena_free(scratch);
    return is_later;
}

/* By name, so that a damaged APK is refused and not passed over. */
static bool is_apk_of_app(const hs_file *file)
{
    return hs_text_ends(hs_text_of(file->path), HS_TEXT(".apk")) &&
           !hs_android_is_later_variant(file->path);
}

const hs_app_folder hs_android_split_folder = {
    .takes = is_apk_of_app,
    .file_title = "APK",
    .hint = "give the folder that directly holds them",
};

bool hs_android_check_splits(const hs_build *build, const hs_dex_sources *sources, hs_error *error)
{
    const char *base = NULL;
    for (const hs_dex_source *at = sources->items; at < sources->items + sources->count; at++) {
        const char *path = at->file.path;
        if (!at->package || at->is_split || hs_strings_have(&build->settings->apps, path))
            continue;
        if (base && base != path)
            return hs_fail(error, HS_USAGE, "%s and %s are both base APKs", base, path) ||
                   hs_hint(error, "a folder stands for the splits of one app; name the APK to use");
        base = path;
    }
    return true;
}

bool hs_android_are_names_of_splits(const hs_strings *names)
{
    for (size_t i = 0; i < names->count; i++) {
        hs_text name = hs_text_of(names->items[i]);
        if (hs_text_is(name, "base.apk") || hs_text_is(hs_apk_set_module_of(name), "base") ||
            (hs_text_ends(name, HS_TEXT(".apk")) &&
             (hs_text_starts(name, HS_TEXT("split_")) || hs_text_starts(name, HS_TEXT("config.")))))
            return true;
    }
    return false;
}

bool hs_android_is_split_folder(hs_arena *arena, const char *path)
{
    hs_strings names;
    return hs_file_kind_of(path) == HS_FILE_FOLDER &&
           hs_folder_list(&names, arena, path, &(hs_error){0}) &&
           hs_android_are_names_of_splits(&names);
}

bool hs_android_read_file_or_splits(hs_file *out, hs_arena *arena, const char *path,
                                    hs_error *error)
{
    hs_strings paths;
    hs_dex_sources sources;
    if (!hs_android_is_split_folder(arena, path))
        return hs_file_read(out, arena, path, error);
    if (!hs_app_folder_list(&paths, arena, path, error))
        return false;
    hs_file *apks = HS_NEW(arena, hs_file, paths.count);
    for (size_t i = 0; i < paths.count; i++)
        if (!hs_file_read(&apks[i], arena, paths.items[i], error))
            return false;
    if (!hs_package_list(&sources, arena, apks, paths.count, &(hs_strings){0}, error))
        return false;
    *out = sources.items[0].file;
    out->path = path;
    return true;
}
