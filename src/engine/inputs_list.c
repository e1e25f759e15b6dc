/* Finding the files that some paths stand for. */
#include "base/sort.h"
#include "engine/inputs.h"

#include "base/limits.h"
#include "base/path.h"
#include "engine/readers.h"

static void add_file(hs_inputs *inputs, const hs_file *file, bool is_kept, bool is_in_folder)
{
    hs_input input = {is_kept ? *file : (hs_file){file->path}, inputs->paths.count - 1,
                      is_in_folder, hs_reader_of(file->bytes), hs_digest_of_file(file)};
    input.name = hs_path_name(file->path);
    if (is_in_folder) {
        hs_text below = hs_text_of(file->path);
        const char *folder = inputs->paths.items[input.given];
        hs_text_skip(&below, hs_text_of(hs_path_join(inputs->arena, folder, "")));
        input.name = below.data;
    }
    if (!is_in_folder || (file->bytes.size && !input.reader->sidecar_suffix))
        HS_PUSH(inputs->arena, &inputs->files, input);
}

void hs_inputs_add(hs_inputs *inputs, const hs_file *file)
{
    HS_PUSH(inputs->arena, &inputs->paths, file->path);
    add_file(inputs, file, true, false);
}

static bool list_file(hs_inputs *inputs, const char *path, bool is_in_folder, hs_error *error)
{
    bool is_kept = hs_file_kind_of(path) == HS_FILE_STREAM;
    if (is_kept && is_in_folder)
        return hs_fail(error, HS_BAD_INPUT, "%s is a pipe or device in a folder of profiles", path);
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool is_read = hs_file_read(&file, is_kept ? inputs->arena : scratch, path, error);
    if (is_read)
        add_file(inputs, &file, is_kept, is_in_folder);
    hs_arena_free(scratch);
    return is_read;
}

typedef struct byproduct {
    const char *path, *kind;
} byproduct;

/* The way through one folder that was given. */
typedef struct folder_walk {
    hs_strings above; /* the resolved folders on the way here, so that a link to one is no loop */
    HS_LIST(byproduct) byproducts; /* those that were passed over */
    bool has_profile;              /* a file was not passed over, even if it is empty */
} folder_walk;

static bool list_folder(hs_inputs *inputs, const char *path, folder_walk *walk, hs_error *error)
{
    hs_arena *arena = inputs->arena;
    hs_strings *above = &walk->above;
    const char *resolved = hs_path_resolve(arena, path);
    hs_strings names;
    if (hs_strings_have(above, resolved))
        return true;
    if (above->count == HS_MAX_FOLDER_DEPTH)
        return hs_fail(error, HS_BAD_INPUT, "%s is more than %d folders deep", path,
                       HS_MAX_FOLDER_DEPTH);
    if (!hs_folder_list(&names, arena, path, error)) {
        error->status = HS_BAD_INPUT;
        return false;
    }
    HS_PUSH(arena, &inputs->folders, path);
    HS_PUSH(arena, above, resolved);
    const char **byproducts = hs_reader_find_byproducts(arena, path, &names);
    for (size_t i = 0; i < names.count; i++) {
        hs_text name = hs_text_of(names.items[i]);
        if (name.data[0] == '.' || hs_reader_is_sidecar_name(name.data))
            continue;
        const char *whole = hs_path_join(arena, resolved, name.data);
        if (hs_strings_have(&inputs->ignored, whole)) {
            HS_PUSH(arena, &inputs->found_ignored, whole);
            continue;
        }
        const char *inner = hs_path_join(arena, path, name.data);
        bool is_folder = hs_file_kind_of(inner) == HS_FILE_FOLDER;
        walk->has_profile |= !byproducts[i] && !is_folder;
        if (byproducts[i])
            HS_PUSH(arena, &walk->byproducts, (byproduct){inner, byproducts[i]});
        else if (!(is_folder ? list_folder(inputs, inner, walk, error)
                             : list_file(inputs, inner, true, error)))
            return false;
    }
    above->count--;
    return true;
}

static void note_byproducts(hs_arena *arena, const char *folder, hs_strings *kinds)
{
    hs_buffer list = {arena};
    HS_SORT(kinds, hs_strings_order);
    for (size_t start = 0, end = 0; start < kinds->count; start = end) {
        while (end < kinds->count && strcmp(kinds->items[start], kinds->items[end]) == 0)
            end++;
        hs_buffer_format(&list, "%s%s", start ? ", " : "",
                         hs_format_noun(arena, end - start, kinds->items[start]));
    }
    if (list.size)
        hs_note("%s holds more than profiles; passed over: %.*s", folder, HS_SHOW(list));
}

static bool only_adds(const char *path)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool adds = hs_file_kind_of(path) == HS_FILE_REGULAR &&
                hs_file_read(&file, scratch, path, &(hs_error){0}) &&
                hs_reader_of(file.bytes)->only_adds;
    hs_arena_free(scratch);
    return adds;
}

/* Traces beside a profile are left over from making it. With no profile, they are what the folder
 * is given for. */
static bool settle_byproducts(hs_inputs *inputs, const char *folder, const folder_walk *walk,
                              hs_error *error)
{
    hs_strings kinds = {0};
    for (size_t i = 0; i < walk->byproducts.count; i++) {
        const byproduct *one = &walk->byproducts.items[i];
        if (walk->has_profile || !only_adds(one->path))
            HS_PUSH(inputs->arena, &kinds, one->kind);
        else if (!list_file(inputs, one->path, true, error))
            return false;
    }
    note_byproducts(inputs->arena, folder, &kinds);
    return true;
}

static int input_order(const void *left, const void *right)
{
    const hs_input *a = left, *b = right;
    int order = strcmp(hs_path_name(a->file.path), hs_path_name(b->file.path));
    order = order ? order : strcmp(a->digest.hex, b->digest.hex);
    return order ? order : strcmp(a->name, b->name);
}

bool hs_inputs_list(hs_inputs *inputs, const hs_strings *paths, hs_error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        size_t before = inputs->files.count;
        folder_walk walk = {0};
        HS_PUSH(inputs->arena, &inputs->paths, path);
        if (!(hs_file_kind_of(path) == HS_FILE_FOLDER ? list_folder(inputs, path, &walk, error)
                                                      : list_file(inputs, path, false, error)) ||
            !settle_byproducts(inputs, path, &walk, error))
            return false;
        inputs->has_empty_folder |= inputs->files.count == before;
    }
    HS_SORT(&inputs->files, input_order);
    return true;
}
