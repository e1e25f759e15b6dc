#include "engine/inputs.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/pipeline.h"
#include "base/progress.h"
#include "base/task.h"
#include "engine/build.h"
#include "engine/readers.h"
#include "engine/tally_file.h"
#include "engine/translation.h"

/* Several files of a series are held at a time. */
enum { MOST_BYTES_IN_SERIES = 1 << 20 };

/* The files are read in groups. The fallback reader takes any junk, and junk must not choose the
 * runtime. What only adds must have no part in the others' shares. */
typedef enum group { RECOGNISED, FALLBACKS, ADDING } group;

/* One way through the files. */
typedef struct pass {
    hs_progress progress;
    size_t done;
    hs_tally *adding; /* counts those that only add */
} pass;

/* A file that is about to be read. */
typedef struct hs_upcoming {
    hs_input *input;
    hs_arena *scratch; /* this and `file` are set if `parsed` is */
    hs_file file;
    const void *parsed;
    hs_task task;
    bool was_tried; /* so a file that is left to `read` is not parsed ahead twice */
} upcoming;

/* Some files in a row that have one reader. */
typedef struct series {
    hs_inputs *inputs;
    hs_build *build;
    pass *way;
    hs_error *error;
    HS_LIST(upcoming) files;
} series;

static group group_of(const hs_reader *reader)
{
    return reader->only_adds ? ADDING : hs_reader_is_fallback(reader) ? FALLBACKS : RECOGNISED;
}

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
    if (inputs->may_misfit)
        return true;
    if (named || !foreign || reading->build->settings->force)
        return hs_build_check_fit(reading->build, &reading->profile, path, error);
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

/* One that lists what a profile missed is sound if it lists nothing. */
static bool has_given(const hs_input *input)
{
    return input->is_passed_over || input->size.methods || input->size.classes ||
           (input->reader->only_adds && !input->is_skipped);
}

static void take(hs_inputs *inputs, hs_input *input, hs_reading *reading, pass *way)
{
    input->size = hs_profile_measure(&reading->profile);
    input->size.methods += reading->held.methods + reading->foreign.methods;
    input->size.classes += reading->held.classes + reading->foreign.classes;
    inputs->foreign.methods += reading->foreign.methods;
    inputs->foreign.classes += reading->foreign.classes;
    if (input->reader->only_adds && inputs->tally)
        hs_tally_end_profile(way->adding, &reading->profile);
    if (hs_input_is_startup_list(input))
        hs_profile_unite(&inputs->startup, &reading->profile);
    if (inputs->tally && reading->counts)
        hs_tally_add(inputs->tally, reading->counts);
    else if (inputs->tally && has_given(input))
        hs_tally_end_profile(inputs->tally, &reading->profile);
    hs_profile_take(input->reader->only_adds ? &inputs->additions : &inputs->held,
                    &reading->profile);
}

static bool read_input(hs_inputs *inputs, const upcoming *next, hs_build *build, pass *way,
                       hs_error *error)
{
    hs_input *input = next->input;
    hs_file file = next->file;
    input->is_passed_over = input->is_skipped = false;
    if (!next->parsed && !hs_input_open(&file, next->scratch, input, error))
        return false;
    if (file.bytes.size == 0)
        return true;
    hs_reading reading = {&file, build, .profile.arena = next->scratch, .tally = inputs->tally};
    reading.parsed = next->parsed;
    reading.gaps = inputs->gaps;
    reading.is_dispensable = !inputs->replace_reference && was_merged(inputs, input);
    if (!set_runtime_for(build, input, &file, error))
        return false;
    if (!input->reader->read(&reading, error)) {
        input->is_passed_over = can_pass_over(inputs, input, &reading);
        return input->is_passed_over;
    }
    if (hs_reader_is_fallback(input->reader) && !inputs->is_reference)
        hs_translate_fresh(&reading.profile, build, file.path);
    /* A tally is of recordings, which were named with the mapping if they needed one. */
    if (reading.counts ? build->mapping.path || !build->apps.count
                       : build->mapping.path && input->reader->is_tied_to_build)
        hs_profile_mark_recorded(&reading.profile);
    hs_build_bind(&reading.profile, build);
    if (!check_fit(inputs, &reading, error))
        return false;
    take(inputs, input, &reading, way);
    return true;
}

static void parse(upcoming *next, size_t most_bytes)
{
    hs_arena *arena = hs_arena_new();
    next->was_tried = true;
    if (hs_input_open(&next->file, arena, next->input, &(hs_error){0}) &&
        next->file.bytes.size <= most_bytes)
        next->parsed = next->input->reader->parse_ahead(arena, next->file.bytes);
    if (next->parsed)
        next->scratch = arena;
    else
        hs_arena_free(arena);
}

static void release(void *own)
{
    upcoming *unread = own;
    hs_task_cancel(&unread->task);
    if (unread->scratch)
        hs_arena_free(unread->scratch);
}

static void parse_any_size(void *next)
{
    parse(next, SIZE_MAX);
}

void hs_inputs_parse_ahead(hs_inputs *inputs)
{
    hs_input *first = inputs->files.items;
    if (inputs->files.count == 0 || !first->reader->parse_ahead)
        return;
    first->ahead = HS_NEW(inputs->arena, upcoming, 1);
    first->ahead->input = first;
    hs_task_leave_for_later(&first->ahead->task, parse_any_size, first->ahead);
    hs_arena_defer(inputs->arena, release, first->ahead);
}

static upcoming take_ahead(hs_input *input)
{
    if (!input->ahead)
        return (upcoming){input};
    hs_task_wait(&input->ahead->task);
    upcoming next = *input->ahead;
    input->ahead->scratch = NULL;
    input->ahead = NULL;
    return next;
}

static void parse_in_series(void *shared, size_t index)
{
    upcoming *next = &((series *)shared)->files.items[index];
    if (!next->was_tried)
        parse(next, MOST_BYTES_IN_SERIES);
}

static bool read_or_skip(void *shared, size_t index)
{
    series *all = shared;
    hs_inputs *inputs = all->inputs;
    const hs_build *build = all->build;
    upcoming next = all->files.items[index];
    hs_input *input = next.input;
    all->files.items[index].scratch = NULL;
    next.scratch = next.scratch ? next.scratch : hs_arena_new();
    hs_progress_show(&all->way->progress, ++all->way->done, inputs->files.count);
    if (inputs->tally)
        inputs->tally->source = (uint32_t)(input - inputs->files.items);
    bool is_read = read_input(inputs, &next, all->build, all->way, all->error);
    hs_arena_free(next.scratch);
    /* A missing --app is the caller's fault, and no file's. */
    bool lacks_app = input->reader->needs_app && build->apps.count == 0 &&
                     input->reader->runtime == build->runtime;
    input->is_skipped =
        !is_read && build->settings->skip_bad && all->error->status == HS_BAD_INPUT && !lacks_app;
    if (input->is_skipped) {
        hs_warn("skipped: %s", all->error->message);
        inputs->skipped++;
    }
    return is_read || input->is_skipped;
}

static bool read_series(series *all)
{
    size_t count = all->files.count;
    bool is_read = true;
    if (count && all->files.items->input->reader->parse_ahead)
        is_read = hs_pipeline_run(count, parse_in_series, read_or_skip, all);
    else
        for (size_t i = 0; i < count && is_read; i++)
            is_read = read_or_skip(all, i);
    for (size_t i = 0; i < count; i++)
        release(&all->files.items[i]);
    all->files.count = 0;
    return is_read;
}

static bool read_group(hs_inputs *inputs, group wanted, hs_build *build, pass *way, hs_error *error)
{
    series all = {inputs, build, way, error};
    for (size_t i = 0; i < inputs->files.count; i++) {
        hs_input *input = &inputs->files.items[i];
        if (group_of(input->reader) != wanted)
            continue;
        if (all.files.count && all.files.items->input->reader != input->reader &&
            !read_series(&all))
            return false;
        HS_PUSH(inputs->arena, &all.files, take_ahead(input));
    }
    return read_series(&all);
}

static bool collect(hs_inputs *inputs, hs_build *build, hs_error *error)
{
    hs_profile collected = {inputs->arena};
    if (!build->runtime || !build->runtime->collect)
        return true;
    if (!build->runtime->collect(&collected, build, error))
        return false;
    hs_profile_take(&inputs->held, &collected);
    return true;
}

static bool read_all(hs_inputs *inputs, hs_build *build, pass *way, hs_error *error)
{
    uint32_t share = inputs->tally ? build->settings->min_share : 0;
    if (!read_group(inputs, RECOGNISED, build, way, error) ||
        !read_group(inputs, FALLBACKS, build, way, error) || !collect(inputs, build, error))
        return false;
    inputs->profile = inputs->held;
    if (share)
        hs_tally_choose(&inputs->profile, inputs->tally, share);
    if (!read_group(inputs, ADDING, build, way, error))
        return false;
    if (share)
        hs_tally_choose(&inputs->additions, way->adding, share);
    if (inputs->additions.entries.count) {
        inputs->profile = hs_profile_clone(inputs->arena, &inputs->profile);
        hs_profile_unite(&inputs->profile, &inputs->additions);
    }
    return true;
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
    inputs->held.arena = inputs->additions.arena = inputs->startup.arena = inputs->arena;
    if (settings->min_share && !inputs->tally && !inputs->takes_empty_files)
        inputs->tally = hs_tally_new(inputs->arena);
    pass way = {{"reading profile"}, .adding = hs_tally_new(inputs->arena)};
    bool is_read = read_all(inputs, build, &way, error);
    hs_progress_end(&way.progress);
    if (!is_read)
        return false;
    return inputs->takes_empty_files ||
           (settings->skip_bad ? check_any_gave : hs_inputs_check_each_gave)(inputs, error);
}

void hs_inputs_pass_over(hs_inputs *inputs)
{
    inputs->held = inputs->startup = (hs_profile){inputs->arena};
    inputs->profile = inputs->additions;
    inputs->foreign = (hs_profile_size){0};
    for (size_t i = 0; i < inputs->files.count; i++)
        inputs->files.items[i].is_passed_over |= !inputs->files.items[i].reader->only_adds;
}

bool hs_inputs_read_file(hs_inputs *out, hs_build *build, const hs_file *file, hs_error *error)
{
    *out = (hs_inputs){build->arena, .takes_empty_files = true};
    hs_inputs_add(out, file);
    return hs_inputs_read(out, build, error);
}
