#include "commands/size/operands.h"

#include "engine/build.h"
#include "engine/readers.h"
#include "runtimes/android/android.h"
#include "runtimes/android/splits.h"

/* The name counts too, so that opening a damaged package says what is wrong with it. */
static bool is_app(hs_arena *arena, const char *path)
{
    hs_text suffix = hs_text_after_last(hs_text_of(path), '.');
    hs_file_kind kind = hs_file_kind_of(path);
    hs_file file;
    hs_error ignored;
    if (kind == HS_FILE_FOLDER)
        return hs_android_is_split_folder(arena, path);
    if (hs_text_is(suffix, "apk") || hs_text_is(suffix, "apks") || hs_text_is(suffix, "aab"))
        return true;
    /* A pipe can be read only once. */
    return kind == HS_FILE_REGULAR && hs_file_read(&file, arena, path, &ignored) &&
           hs_build_is_app(arena, &file) && hs_reader_of(file.bytes) != &hs_aar_reader;
}

bool hs_size_take_app(hs_strings *apps, hs_strings *paths, hs_arena *arena, hs_error *error)
{
    hs_strings profiles = {0};
    for (size_t i = 0; i < paths->count; i++) {
        hs_arena *scratch = hs_arena_new();
        hs_strings *kind = is_app(scratch, paths->items[i]) ? apps : &profiles;
        HS_PUSH(arena, kind, paths->items[i]);
        hs_arena_free(scratch);
    }
    if (apps->count > 1)
        return hs_fail(error, HS_USAGE, "both %s and %s could be the app", apps->items[0],
                       apps->items[1]) ||
               hs_hint(error, "measure one app at a time; give each of its splits with --app");
    if (apps->count && profiles.count)
        hs_note("%s is taken as the app", apps->items[0]);
    *paths = profiles;
    return true;
}
