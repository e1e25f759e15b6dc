#include "commands/check/android/splits.h"

#include "base/path.h"
#include "runtimes/android/splits.h"

hs_strings hs_check_list_splits(hs_arena *arena, const char *path)
{
    hs_strings paths = {0}, names;
    hs_error ignored;
    if (!hs_android_is_split_folder(arena, path) || !hs_folder_list(&names, arena, path, &ignored))
        return paths;
    HS_PUSH(arena, &paths, path);
    for (size_t i = 0; i < names.count; i++)
        if (hs_text_ends(hs_text_of(names.items[i]), HS_TEXT(".txt")))
            HS_PUSH(arena, &paths, hs_path_join(arena, path, names.items[i]));
    return paths;
}

bool hs_check_read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return hs_android_read_file_or_splits(out, arena, path, error);
}
