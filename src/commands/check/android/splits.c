#include "commands/check/android/splits.h"

#include "runtimes/android/splits.h"

bool hs_check_is_split_folder(hs_arena *arena, const char *path)
{
    return hs_android_is_split_folder(arena, path);
}

bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return hs_android_read_file_or_splits(out, arena, path, error);
}
