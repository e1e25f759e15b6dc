#include "engine/app_folder.h"

#include "base/path.h"
#include "engine/runtime.h"

static bool is_taken(const hs_file *file)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->app_folder && hs_runtimes[i]->app_folder->takes(file))
            return true;
    return false;
}

static bool fail_for_no_app(hs_arena *arena, const char *folder, hs_error *error)
{
    hs_buffer titles = {arena};
    const char *hint = "";
    for (size_t i = 0; hs_runtimes[i]; i++) {
        const hs_app_folder *kind = hs_runtimes[i]->app_folder;
        if (!kind)
            continue;
        hs_buffer_format(&titles, "%s%s", titles.size ? " or " : "", kind->file_title);
        hint = hint[0] ? hint : kind->hint;
    }
    hs_error_set(error, HS_BAD_INPUT, "%s is a folder with no %.*s in it", folder, HS_SHOW(titles));
    return hs_hint(error, "%s", hint);
}

static bool consider(hs_strings *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool is_read = hs_file_read(&file, scratch, path, error);
    if (is_read && is_taken(&file))
        HS_PUSH(arena, out, path);
    hs_arena_free(scratch);
    return is_read;
}

bool hs_app_folder_list(hs_strings *out, hs_arena *arena, const char *folder, hs_error *error)
{
    hs_strings names;
    size_t before = out->count;
    if (!hs_folder_list(&names, arena, folder, error)) {
        error->status = HS_BAD_INPUT;
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = hs_path_join(arena, folder, names.items[i]);
        hs_file_kind kind = hs_file_kind_of(path);
        if (names.items[i][0] != '.' && kind != HS_FILE_FOLDER && kind != HS_FILE_STREAM &&
            !consider(out, arena, path, error))
            return false;
    }
    return out->count > before || fail_for_no_app(arena, folder, error);
}
