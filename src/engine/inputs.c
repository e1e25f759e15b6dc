#include "engine/inputs.h"

#include "base/limits.h"
#include "base/path.h"
#include "engine/build.h"
#include "engine/table.h"

static void add_file(hs_inputs *inputs, const hs_file *file, bool is_kept, bool is_in_folder)
{
    hs_input input = {is_kept ? *file : (hs_file){file->path}, inputs->paths.count - 1,
                      is_in_folder, hs_reader_of(file->bytes), hs_digest_of_file(file)};
    if (!is_in_folder || (file->bytes.size && input.reader != &hs_profm_reader))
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

static bool is_among(const hs_strings *paths, const char *path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (strcmp(paths->items[i], path) == 0)
            return true;
    return false;
}

/* `above` holds the resolved folders on the way here, so that a link to one of them is no loop. */
static bool list_folder(hs_inputs *inputs, const char *path, hs_strings *above, hs_error *error)
{
    hs_arena *arena = inputs->arena;
    const char *resolved = hs_path_resolve(arena, path);
    hs_strings names;
    if (is_among(above, resolved))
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
    for (size_t i = 0; i < names.count; i++) {
        hs_text name = hs_text_of(names.items[i]);
        if (name.data[0] == '.' || hs_text_ends(name, HS_TEXT(".profm")) ||
            is_among(&inputs->ignored, hs_path_join(arena, resolved, name.data)))
            continue;
        const char *inner = hs_path_join(arena, path, name.data);
        if (!(hs_file_kind_of(inner) == HS_FILE_FOLDER ? list_folder(inputs, inner, above, error)
                                                       : list_file(inputs, inner, true, error)))
            return false;
    }
    above->count--;
    return true;
}

static int input_order(const void *left, const void *right)
{
    const hs_input *a = left, *b = right;
    int order = strcmp(hs_path_name(a->file.path), hs_path_name(b->file.path));
    return order ? order : strcmp(a->digest.hex, b->digest.hex);
}

bool hs_inputs_list(hs_inputs *inputs, const hs_strings *paths, hs_error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        HS_PUSH(inputs->arena, &inputs->paths, path);
        if (!(hs_file_kind_of(path) == HS_FILE_FOLDER
                  ? list_folder(inputs, path, &(hs_strings){0}, error)
                  : list_file(inputs, path, false, error)))
            return false;
    }
    HS_SORT(&inputs->files, input_order);
    return true;
}

static bool settle_for(hs_build *build, const hs_input *input, hs_error *error)
{
    const char *path = input->file.path;
    if (input->reader == &hs_art_text_reader && build->runtime && build->runtime != &hs_art_runtime)
        return hs_fail(error, HS_BAD_INPUT, "%s is no kind of profile for %s", path,
                       build->runtime->title);
    return !input->reader->runtime || hs_build_settle(build, input->reader->runtime, path, error);
}

static bool can_pass_over(const hs_inputs *inputs, const hs_input *input, const hs_reading *reading)
{
    if (!reading->is_of_another_build || !inputs->base ||
        !hs_record_has_merged(inputs->base, input->digest.hex))
        return false;
    hs_note("%s is of an earlier build, and was merged then: passed over", input->file.path);
    return true;
}

static bool read_input(hs_inputs *inputs, hs_input *input, hs_build *build, hs_arena *scratch,
                       hs_error *error)
{
    hs_file file = input->file;
    if (!file.bytes.data && !hs_file_read(&file, scratch, file.path, error))
        return false;
    if (file.bytes.size == 0)
        return true;
    hs_reading reading = {&file, build, .profile.arena = scratch};
    if (!settle_for(build, input, error))
        return false;
    if (!input->reader->read(&reading, error)) {
        input->is_passed_over = can_pass_over(inputs, input, &reading);
        return input->is_passed_over;
    }
    hs_build_bind(&reading.profile, build);
    input->size = hs_profile_measure(&reading.profile);
    input->size.methods += reading.held.methods + reading.foreign.methods;
    input->size.classes += reading.held.classes + reading.foreign.classes;
    inputs->foreign.methods += reading.foreign.methods;
    inputs->foreign.classes += reading.foreign.classes;
    bool has_only_strangers =
        input->size.methods + input->size.classes > 0 &&
        reading.profile.entries.count + reading.held.methods + reading.held.classes == 0;
    if (has_only_strangers && !build->settings->force) {
        hs_error_set(error, HS_BAD_INPUT, "nothing in %s matches the app", file.path);
        return hs_hint(error, "if the app is minified, give its --mapping; --force goes on anyway");
    }
    if (!hs_build_check_fit(build, &reading.profile, file.path, error))
        return false;
    hs_profile_unite(&inputs->profile, &reading.profile);
    return true;
}

static bool check_each_gave(const hs_inputs *inputs, hs_error *error)
{
    bool *has_given = HS_NEW(inputs->arena, bool, inputs->paths.count);
    for (size_t i = 0; i < inputs->files.count; i++) {
        const hs_input *input = &inputs->files.items[i];
        if (input->is_passed_over || input->size.methods || input->size.classes)
            has_given[input->given] = true;
    }
    for (size_t i = 0; i < inputs->paths.count; i++) {
        if (has_given[i])
            continue;
        const char *path = inputs->paths.items[i];
        hs_error_set(error, HS_BAD_INPUT, "%s %s", path,
                     hs_file_kind_of(path) == HS_FILE_FOLDER
                         ? "is a folder with no profile in it, or only empty ones"
                         : "is empty: it holds no method and no class");
        return hs_hint(error, "check the step that records or copies it");
    }
    return true;
}

bool hs_inputs_read(hs_inputs *inputs, hs_build *build, hs_error *error)
{
    inputs->profile.arena = inputs->arena;
    for (size_t i = 0; i < inputs->files.count; i++) {
        hs_arena *scratch = hs_arena_new();
        bool is_read = read_input(inputs, &inputs->files.items[i], build, scratch, error);
        hs_arena_free(scratch);
        if (!is_read)
            return false;
    }
    if (build->runtime && build->runtime->collect) {
        hs_profile collected = {inputs->arena};
        if (!build->runtime->collect(&collected, build, error))
            return false;
        hs_build_bind(&collected, build);
        hs_profile_unite(&inputs->profile, &collected);
    }
    return inputs->takes_empty_files || check_each_gave(inputs, error);
}
