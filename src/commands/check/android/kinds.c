#include "commands/check/android/kinds.h"

#include "formats/dex/package.h"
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

bool hs_check_is_split_folder(hs_arena *arena, const char *path)
{
    return hs_android_is_split_folder(arena, path);
}

bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return hs_android_read_file_or_splits(out, arena, path, error);
}
