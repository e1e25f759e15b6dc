#include "commands/check/android/kinds.h"

#include "base/path.h"
#include "engine/readers.h"
#include "formats/dex/manifest.h"
#include "runtimes/android/build.h"
#include "runtimes/android/splits.h"

bool hs_check_is_package(hs_arena *arena, const hs_file *file)
{
    hs_dex_sources sources;
    hs_error ignored;
    return hs_zip_recognise(file->bytes) &&
           hs_package_list(&sources, arena, file, 1, &(hs_strings){0}, &ignored) &&
           !sources.items[0].is_library;
}

bool hs_check_is_library(hs_arena *arena, const hs_file *file)
{
    return hs_zip_recognise(file->bytes) && hs_package_is_library(arena, file);
}

bool hs_check_is_split(hs_arena *arena, const hs_file *file)
{
    hs_zip *zip;
    hs_zip_entry entry;
    hs_bytes manifest;
    hs_error ignored;
    return hs_zip_recognise(file->bytes) && hs_zip_open(&zip, arena, file->bytes, &ignored) &&
           hs_zip_find(&entry, zip, "AndroidManifest.xml") &&
           hs_zip_read(&manifest, arena, zip, &entry, &ignored) &&
           hs_manifest_attribute(arena, manifest, "split");
}

bool hs_check_is_trace(const hs_file *file)
{
    const hs_reader *reader = hs_reader_of(file->bytes);
    return reader == &hs_perfetto_reader || reader == &hs_method_trace_reader;
}

bool hs_check_is_split_folder(hs_arena *arena, const char *path)
{
    return hs_android_is_split_folder(arena, path);
}

bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return hs_android_read_file_or_splits(out, arena, path, error);
}

bool hs_check_is_part_of(const char *source, const char *path)
{
    hs_text rest = hs_text_of(source);
    return hs_text_skip(&rest, hs_text_of(path)) &&
           (rest.size == 0 || hs_text_starts(rest, HS_TEXT("!/")));
}

const hs_file *hs_check_base_of(const hs_build *build)
{
    const char *source = hs_android_build_of(build)->sources.items[0].file.path;
    for (size_t i = 1; i < build->apps.count; i++)
        if (hs_check_is_part_of(source, build->apps.items[i].path))
            return &build->apps.items[i];
    return build->apps.items;
}

bool hs_check_is_whole_app(const hs_build *build, const hs_file *app)
{
    const hs_dex_sources *sources = &hs_android_build_of(build)->sources;
    for (const hs_dex_source *at = sources->items; at < sources->items + sources->count; at++)
        if (at->zip && hs_check_is_part_of(at->file.path, app->path) && !at->is_split &&
            (at->package || strcmp(at->entry.name, "base/dex/classes.dex") == 0))
            return true;
    return false;
}

bool hs_check_is_base_of(const hs_build *build, const char *path)
{
    return hs_android_build_of(build) &&
           hs_path_is_same(build->arena, hs_check_base_of(build)->path, path);
}
