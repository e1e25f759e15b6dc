#include "engine/inputs.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/progress.h"
#include "engine/build.h"
#include "engine/readers.h"
#include "engine/tally_file.h"
#include "engine/translation.h"

static bool set_runtime_for(hs_build *build, const hs_input *input, const hs_file *file,
                            hs_error *error)
{
    const char *path = file->path;
    if (hs_reader_is_fallback(input->reader) && build->runtime &&
        build->runtime != input->reader->runtime)
        return hs_lines_open(&(hs_lines){0}, file, error) &&
               hs_fail(error, HS_BAD_INPUT, "%s is no kind of profile for %s", path,
                       build->runtime->title);
    return !input->reader->runtime ||
           hs_build_set_runtime(build, input->reader->runtime, path, error);
}

static bool was_merged(const hs_inputs *inputs, const hs_input *input)
{
    return input->reader->is_tied_to_build && inputs->base &&
           hs_record_has_merged(inputs->base, input->digest.hex);
}

static bool can_pass_over(const hs_inputs *inputs, const hs_input *input, const hs_reading *reading)
{
    if (!reading->is_of_another_build || !was_merged(inputs, input))
        return false;
    hs_note("%s is of an earlier build, and was merged then: passed over", input->file.path);
    return true;
}

static bool check_fit(const hs_inputs *inputs, const hs_reading *reading, hs_error *error)
{
    const char *path = reading->file->path;
    size_t named = reading->profile.entries.count + reading->held.methods + reading->held.classes;
    size_t foreign = reading->foreign.methods + reading->foreign.classes;
    if (named || !foreign || reading->build->settings->force)
        return inputs->may_misfit ||
               hs_build_check_fit(reading->build, &reading->profile, path, error);
    hs_error_set(error, HS_BAD_INPUT, "nothing in %s matches the app", path);
    return hs_hint(error, "if the app is minified, give its --mapping; --force goes on anyway");
}

bool hs_input_open(hs_file *out, hs_arena *arena, const hs_input *input, hs_error *error)
{
    *out = input->file;
    return out->bytes.data || hs_file_read(out, arena, input->file.path, error);
}

bool hs_input_is_startup_list(const hs_input *input)
{
    const hs_runtime *runtime = input->reader->runtime;
    return runtime && runtime->rules &&
           runtime->rules->names_startup_list(hs_path_name(input->file.path));
}

static void take(hs_inputs *inputs, hs_input *input, const hs_reading *reading)
{
    input->size = hs_profile_measure(&reading->profile);
    input->size.methods += reading->held.methods + reading->foreign.methods;
    input->size.classes += reading->held.classes + reading->foreign.classes;
    inputs->foreign.methods += reading->foreign.methods;
    inputs->foreign.classes += reading->foreign.classes;
    hs_profile_unite(&inputs->held, &reading->profile);
    if (hs_input_is_startup_list(input))
        hs_profile_unite(&inputs->startup, &reading->profile);
    if (inputs->tally && reading->counts)
        hs_tally_add(inputs->tally, reading->counts);
    else if (inputs->tally && (input->size.methods || input->size.classes))
        hs_tally_end_profile(inputs->tally, &reading->profile);
}

static bool read_input(hs_inputs *inputs, hs_input *input, hs_build *build, hs_arena *scratch,
                       hs_error *error)
{
    hs_file file;
    input->is_passed_over = false;
    if (!hs_input_open(&file, scratch, input, error))
        return false;
    if (file.bytes.size == 0)
        return true;
    hs_reading reading = {&file, build, .profile.arena = scratch, .tally = inputs->tally};
    reading.is_dispensable = !inputs->replace_reference && was_merged(inputs, input);
    if (!set_runtime_for(build, input, &file, error))
        return false;
    if (!input->reader->read(&reading, error)) {
        input->is_passed_over = can_pass_over(inputs, input, &reading);
        return input->is_passed_over;
    }
    if (hs_reader_is_fallback(input->reader) && !inputs->is_reference)
        hs_translate_fresh(&reading.profile, build, file.path);
    hs_build_bind(&reading.profile, build);
    if (!check_fit(inputs, &reading, error))
        return false;
    take(inputs, input, &reading);
    return true;
}

static bool read_or_skip(hs_inputs *inputs, hs_input *input, hs_build *build, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    bool is_read = read_input(inputs, input, build, scratch, error);
    hs_arena_free(scratch);
    /* A missing --app is the caller's fault, and no file's. */
    bool lacks_app = input->reader->needs_app && build->apps.count == 0 &&
                     input->reader->runtime == build->runtime;
    input->is_skipped =
        !is_read && build->settings->skip_bad && error->status == HS_BAD_INPUT && !lacks_app;
    if (input->is_skipped) {
        hs_warn("skipped: %s", error->message);
        inputs->skipped++;
    }
    return is_read || input->is_skipped;
}

/* The fallback reader takes any junk, so its files come last: junk must not choose the runtime. */
static bool read_all(hs_inputs *inputs, hs_build *build, hs_error *error)
{
    hs_progress progress = {"reading profile"};
    size_t done = 0;
    bool is_read = true;
    for (int takes_fallbacks = 0; takes_fallbacks <= 1; takes_fallbacks++) {
        for (size_t i = 0; i < inputs->files.count && is_read; i++) {
            hs_input *input = &inputs->files.items[i];
            if (hs_reader_is_fallback(input->reader) != takes_fallbacks)
                continue;
            hs_progress_show(&progress, ++done, inputs->files.count);
            if (inputs->tally)
                inputs->tally->source = (uint32_t)i;
            is_read = read_or_skip(inputs, input, build, error);
        }
    }
    hs_progress_end(&progress);
    return is_read;
}

static bool has_given(const hs_input *input)
{
    return input->is_passed_over || input->size.methods || input->size.classes;
}

bool hs_inputs_check_each_gave(const hs_inputs *inputs, hs_error *error)
{
    bool *gave = HS_NEW(inputs->arena, bool, inputs->paths.count);
    for (size_t i = 0; i < inputs->files.count; i++) {
        const hs_input *input = &inputs->files.items[i];
        /* A tally may be empty because --skip-bad left nothing of its shard. It still adds up. */
        bool is_shard = inputs->takes_empty_files && input->reader == &hs_tally_reader;
        gave[input->given] |= has_given(input) || is_shard;
    }
    for (size_t i = 0; i < inputs->files.count; i++) {
        const hs_input *input = &inputs->files.items[i];
        if (!gave[input->given] && input->reader->has_counts)
            return hs_fail(error, HS_BAD_INPUT, "%s has no hot method", input->file.path) ||
                   hs_hint(error, "record a longer run, or ask for fewer calls or samples");
    }
    for (size_t i = 0; i < inputs->paths.count; i++) {
        if (gave[i])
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

static bool check_any_gave(const hs_inputs *inputs, hs_error *error)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        if (has_given(&inputs->files.items[i]))
            return true;
    return inputs->skipped ? hs_fail(error, HS_BAD_INPUT, "every profile is bad or empty")
                           : hs_inputs_check_each_gave(inputs, error);
}

bool hs_inputs_read(hs_inputs *inputs, hs_build *build, hs_error *error)
{
    const hs_settings *settings = build->settings;
    inputs->held.arena = inputs->startup.arena = inputs->arena;
    if (settings->min_share && !inputs->tally && !inputs->takes_empty_files)
        inputs->tally = hs_tally_new(inputs->arena);
    if (!read_all(inputs, build, error))
        return false;
    if (build->runtime && build->runtime->collect) {
        hs_profile collected = {inputs->arena};
        if (!build->runtime->collect(&collected, build, error))
            return false;
        hs_build_bind(&collected, build);
        hs_profile_unite(&inputs->held, &collected);
    }
    inputs->profile = inputs->held;
    if (settings->min_share && inputs->tally)
        hs_tally_choose(&inputs->profile, inputs->tally, settings->min_share);
    return inputs->takes_empty_files ||
           (settings->skip_bad ? check_any_gave : hs_inputs_check_each_gave)(inputs, error);
}

void hs_inputs_pass_over(hs_inputs *inputs)
{
    inputs->held = inputs->profile = inputs->startup = (hs_profile){inputs->arena};
    inputs->foreign = (hs_profile_size){0};
    for (size_t i = 0; i < inputs->files.count; i++)
        inputs->files.items[i].is_passed_over = true;
}

bool hs_inputs_read_file(hs_inputs *out, hs_build *build, const hs_file *file, hs_error *error)
{
    *out = (hs_inputs){build->arena, .takes_empty_files = true};
    hs_inputs_add(out, file);
    return hs_inputs_read(out, build, error);
}
