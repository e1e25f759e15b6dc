#include "engine/app_folder.h"

#include "base/path.h"
#include "engine/table.h"
#include "formats/cil/metadata.h"

/* A .dll that is not even a Windows library, such as an empty one, is taken so that it is refused.
 */
static bool belongs(const hs_file *file)
{
    if (!hs_metadata_recognise(file->bytes))
        return hs_text_ends(hs_text_of(file->path), HS_TEXT(".dll"));
    return hs_mono_runtime.recognise_app(file->bytes) && !hs_metadata_lacks_assembly(file->bytes);
}

static bool consider(hs_strings *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool is_read = hs_file_read(&file, scratch, path, error);
    if (is_read && belongs(&file))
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
    if (out->count > before)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s is a folder with no .NET assembly in it", folder);
    return hs_hint(error, "give the folder that directly holds them; an APK, split or dex file "
                          "takes an --app of its own");
}
