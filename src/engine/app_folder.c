#include "engine/app_folder.h"

#include "base/path.h"
#include "engine/runtime.h"

/* The files of a folder that runtimes take. */
typedef struct taken {
    hs_strings by_default, by_others;
} taken;

static bool fail_for_no_app(hs_arena *arena, const char *folder, hs_error *error)
{
    const hs_app_folder *by_default = hs_runtimes[0]->app_folder;
    hs_buffer titles = {arena};
    for (size_t i = 1; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->app_folder)
            hs_buffer_format(&titles, "%s%s", titles.size ? " or " : "",
                             hs_runtimes[i]->app_folder->file_title);
    hs_error_set(error, HS_BAD_INPUT, "%s is a folder with no %.*s in it, and no %s", folder,
                 HS_SHOW(titles), by_default->file_title);
    return hs_hint(error, "%s", by_default->hint);
}

static bool consider(taken *found, hs_arena *arena, const char *path, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool is_read = hs_file_read(&file, scratch, path, error);
    for (size_t i = 0; is_read && hs_runtimes[i]; i++)
        if (hs_runtimes[i]->app_folder && hs_runtimes[i]->app_folder->takes(&file))
            HS_PUSH(arena, i == 0 ? &found->by_default : &found->by_others, path);
    hs_arena_free(scratch);
    return is_read;
}

bool hs_app_folder_list(hs_strings *out, hs_arena *arena, const char *folder, hs_error *error)
{
    hs_strings names;
    taken found = {0};
    if (!hs_folder_list(&names, arena, folder, error)) {
        error->status = HS_BAD_INPUT;
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = hs_path_join(arena, folder, names.items[i]);
        hs_file_kind kind = hs_file_kind_of(path);
        if (names.items[i][0] != '.' && kind != HS_FILE_FOLDER && kind != HS_FILE_STREAM &&
            !consider(&found, arena, path, error))
            return false;
    }
    *out = found.by_others.count ? found.by_others : found.by_default;
    return out->count || fail_for_no_app(arena, folder, error);
}
