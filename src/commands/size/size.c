#include "commands/size/size.h"

#include "base/sort.h"
#include "commands/size/parts.h"
#include "commands/size/rules.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/readers.h"
#include "engine/translation.h"
#include "formats/art/bind.h"
#include "formats/art/unwrap.h"
#include "formats/dex/code.h"
#include "runtimes/android/build.h"
#include "runtimes/android/splits.h"

typedef struct sizing {
    hs_sized *out;
    hs_size_grouping by;
    hs_settings settings;
    hs_build build;
    hs_profile bound; /* all that is measured */
    /* For the rows that may overlap: */
    hs_size_table table;
    hs_profile unwritten;
} sizing;

static bool fail_without_app(hs_error *error)
{
    return hs_fail(error, HS_USAGE, "--app is missing: the code that is measured is the app's") ||
           hs_hint(error, "give the APK, bundle or dex files that the profile is for");
}

static bool accept_build(sizing *job, hs_error *error)
{
    const hs_build *build = &job->build;
    hs_android_build *android = hs_android_build_of(build);
    if (build->apps.count == 0)
        return fail_without_app(error);
    const char *path = build->apps.items[0].path;
    if (!android)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s is code for %s, and `size` measures only Android's dex code", path,
                       build->runtime->title) ||
               hs_hint(error, "`hotset show` counts the methods of any profile");
    if (build->is_library)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s is a library, and class files have no dex instructions", path) ||
               hs_hint(error, "measure its rules in an app that uses it: give that with --app");
    job->table = hs_size_table_new(&android->symbols);
    return true;
}

static bool list_files(hs_inputs *inputs, const hs_strings *paths, hs_error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        hs_file file;
        if (hs_file_kind_of(path) == HS_FILE_FOLDER &&
            !hs_android_is_split_folder(inputs->arena, path)) {
            size_t before = inputs->files.count;
            if (!hs_inputs_list(inputs, &(hs_strings){&path, 1}, error))
                return false;
            if (inputs->files.count == before)
                return hs_fail(error, HS_BAD_INPUT,
                               "%s is a folder with no profile in it, or only empty ones", path);
        } else if (hs_android_read_file_or_splits(&file, inputs->arena, path, error)) {
            hs_inputs_add(inputs, &file);
        } else {
            return false;
        }
    }
    return true;
}

static void take(sizing *job, const hs_inputs *inputs)
{
    job->out->unmatched += inputs->foreign.methods + inputs->foreign.classes;
    hs_profile_unite(&job->bound, &inputs->profile);
}

static void add_methods(hs_size_table *table, const hs_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (entries[i].kind == HS_METHOD)
            hs_size_add_named(table, entries[i].name);
}

static bool read_by_itself(sizing *job, hs_arena *scratch, const hs_input *input, hs_error *error)
{
    hs_inputs one = {scratch, .takes_empty_files = true, .is_reference = true, .may_misfit = true};
    hs_file file;
    if (!hs_input_open(&file, scratch, input, error))
        return false;
    hs_inputs_add(&one, &file);
    if (!hs_inputs_read(&one, &job->build, error))
        return false;
    if (one.skipped)
        return true;
    if (hs_reader_is_fallback(input->reader))
        hs_translate_list(&one.profile, &job->build, file.path);
    take(job, &one);
    if (hs_size_rows_may_overlap(job->by))
        hs_size_start_profile(&job->table, &one.profile);
    if (job->by == HS_SIZE_BY_INPUT) {
        hs_size_start_row(&job->table, (hs_size_row){hs_text_of(file.path)});
        add_methods(&job->table, one.profile.entries.items, one.profile.entries.count);
    }
    return job->by != HS_SIZE_BY_RULE ||
           hs_size_add_rules(&job->table, &job->unwritten, &job->build,
                             &(hs_size_source){&file, &one.profile, &one.profile}, error);
}

/* Binary profiles are read together where the rows allow it, since they are then named only once.
 * Text is not, as each file may have short names. */
static bool read_all(sizing *job, hs_inputs *inputs, hs_error *error)
{
    size_t left = 0;
    bool done = true;
    for (size_t i = 0; done && i < inputs->files.count; i++) {
        const hs_input *input = &inputs->files.items[i];
        hs_recordings_add(&job->out->recordings, input->reader);
        if (!hs_size_rows_may_overlap(job->by) && !hs_reader_is_fallback(input->reader)) {
            inputs->files.items[left++] = *input;
            continue;
        }
        hs_arena *scratch = hs_arena_new();
        done = read_by_itself(job, scratch, input, error);
        hs_arena_free(scratch);
    }
    inputs->files.count = left;
    if (!done || !hs_inputs_read(inputs, &job->build, error))
        return false;
    take(job, inputs);
    return true;
}

static bool read_union(sizing *job, hs_inputs *inputs, const char *name, hs_error *error)
{
    /* One library's rules may well match nothing, so only all files together have to fit. */
    inputs->may_misfit = true;
    bool is_read = read_all(job, inputs, error);
    if (is_read && job->bound.entries.count == 0 && job->out->unmatched == 0)
        hs_note("there is no method and no class in what was read");
    return is_read && hs_build_check_fit(&job->build, &job->bound, name, error);
}

static bool read_files(sizing *job, hs_arena *arena, const hs_strings *paths, hs_error *error)
{
    hs_inputs inputs = {arena, .takes_empty_files = true};
    if (!list_files(&inputs, paths, error))
        return false;
    /* A library that is given alone is its own app, and so is a package in a pipe. */
    const hs_input *first = inputs.files.items;
    bool is_alone = paths->count == 1 && !first->is_in_folder;
    if (!(is_alone ? hs_build_open_for(&job->build, arena, &job->settings, &first->file, error)
                   : hs_build_open(&job->build, arena, &job->settings, error)) ||
        !accept_build(job, error))
        return false;
    return read_union(job, &inputs, paths->count == 1 ? paths->items[0] : "the union of the files",
                      error);
}

/* `lack` says why no reference is measured, if one was looked for. */
static bool read_embedded(sizing *job, hs_arena *arena, const char *lack, hs_error *error)
{
    hs_inputs inputs = {arena, .takes_empty_files = true};
    for (size_t i = 0; i < job->build.apps.count; i++) {
        hs_art_embedded found;
        if (!hs_art_unwrap(&found, arena, &job->build.apps.items[i], error))
            return false;
        if (found.name)
            hs_inputs_add(&inputs, &job->build.apps.items[i]);
    }
    if (inputs.files.count == 0)
        return hs_fail(error, HS_BAD_INPUT, "%s%s%s holds no profile", lack ? lack : "",
                       lack ? ", and " : "", job->settings.apps.items[0]) ||
               hs_hint(error, "name the profile to measure: hotset size FILE --app APP");
    const char *path = inputs.files.items[0].file.path;
    if (lack)
        hs_note("%s, so this is the profile that %s embeds", lack, path);
    job->out->subject = HS_SIZE_OF_EMBEDDED;
    return read_union(job, &inputs, path, error);
}

static bool read_apps(sizing *job, hs_arena *arena, const char *lack, hs_error *error)
{
    return hs_build_open(&job->build, arena, &job->settings, error) && accept_build(job, error) &&
           read_embedded(job, arena, lack, error);
}

static hs_text input_of(const hs_entry *entry)
{
    return hs_origin_fact(entry->origin, HS_FACT_INPUT);
}

static int input_order(const void *a, const void *b)
{
    return hs_text_compare(input_of(a), input_of(b));
}

static void add_origins(sizing *job)
{
    hs_profile sorted = hs_profile_clone(job->build.arena, &job->bound);
    const hs_entry *entries = sorted.entries.items;
    hs_text file = hs_text_of(job->settings.reference ? job->settings.reference : "");
    HS_SORT(&sorted.entries, input_order);
    for (size_t start = 0, end = 0; start < sorted.entries.count; start = end) {
        hs_text input = input_of(&entries[start]);
        while (end < sorted.entries.count && hs_text_equal(input_of(&entries[end]), input))
            end++;
        hs_size_start_row(&job->table, (hs_size_row){input.size ? input : file});
        add_methods(&job->table, entries + start, end - start);
    }
}

/* Whether no setting asks for a reference, and there is no repository to look for one in. */
static bool has_nowhere_to_look(hs_arena *arena, const hs_settings *settings)
{
    hs_error error = {0};
    return !settings->reference && !settings->store && !settings->revision && !settings->base &&
           !settings->require_base &&
           !hs_target_open_store(&(hs_target){0}, &(hs_stores){arena}, settings, &error) &&
           error.status == HS_USAGE;
}

static bool read_reference(sizing *job, hs_arena *arena, hs_error *error)
{
    hs_found found;
    if (job->settings.apps.count == 0)
        return fail_without_app(error);
    if (has_nowhere_to_look(arena, &job->settings))
        return read_apps(job, arena, "there is no git repository with records here", error);
    if (!hs_found_read(&found, &job->build, arena, &job->settings, error) ||
        !accept_build(job, error))
        return false;
    const hs_reference *reference = &found.reference;
    if (!found.record && !reference->file.path)
        return read_embedded(
            job, arena, hs_format(arena, "the target %s has no record here", job->settings.target),
            error);
    if (reference->file.path)
        hs_recordings_add(&job->out->recordings, hs_reader_of(reference->file.bytes));
    job->bound = hs_profile_without_absent(arena, &reference->bound);
    job->out->found = hs_found_describe(&found, &job->bound);
    job->out->unmatched = job->out->found.lost;
    if (hs_size_rows_may_overlap(job->by))
        hs_size_start_profile(&job->table, &job->bound);
    if (job->by == HS_SIZE_BY_INPUT)
        add_origins(job);
    hs_size_source source = {&reference->file, &reference->published, &job->bound};
    return hs_size_count_idle_patterns(&job->out->unmatched, &job->build, source.file, error) &&
           (job->by != HS_SIZE_BY_RULE ||
            hs_size_add_rules(&job->table, &job->unwritten, &job->build, &source, error));
}

static uint64_t measure_app(const hs_app *app)
{
    uint64_t code_bytes = 0;
    for (uint32_t position = 0; position < app->dexes.count; position++) {
        const hs_dex *dex = hs_app_dex_at(app, position);
        for (uint32_t method = 0; method < dex->methods.count; method++)
            code_bytes += hs_code_size(dex, method);
    }
    return code_bytes;
}

static void count_totals(hs_sized *out, const hs_profile *bound, const hs_art_listed_code *code)
{
    out->total = (hs_code_amount){code->methods.count, code->code_bytes};
    for (size_t i = 0; i < code->methods.count; i++)
        if (code->methods.items[i].flags & HS_HOT)
            hs_code_amount_add(&out->hot, code->methods.items[i].code_bytes);
    for (size_t i = 0; i < bound->entries.count; i++) {
        out->unmatched += bound->entries.items[i].presence < HS_SHRUNK;
        out->shrunk += bound->entries.items[i].presence == HS_SHRUNK;
    }
}

static int largest_first(const void *left, const void *right)
{
    const hs_size_row *a = left, *b = right;
    int order = HS_ORDER(b->all.code_bytes, a->all.code_bytes);
    return order ? order : hs_text_compare(a->name, b->name);
}

bool hs_size(hs_sized *out, hs_arena *arena, const hs_settings *settings, hs_size_subject subject,
             const hs_strings *paths, hs_size_grouping by, hs_error *error)
{
    sizing job = {out, by, *settings, .bound.arena = arena, .unwritten.arena = arena};
    *out = (hs_sized){subject};
    if (!(subject == HS_SIZE_OF_FILES      ? read_files(&job, arena, paths, error)
          : subject == HS_SIZE_OF_EMBEDDED ? read_apps(&job, arena, NULL, error)
                                           : read_reference(&job, arena, error)))
        return false;
    hs_android_build *android = hs_android_build_of(&job.build);
    hs_art_profile indexed = hs_art_index(arena, &job.bound, &android->symbols, HS_ART_010);
    hs_art_listed_code code = hs_art_list_code(&indexed, &android->app);
    count_totals(out, &job.bound, &code);
    out->app_code_bytes = measure_app(&android->app);
    if (job.unwritten.entries.count)
        hs_size_start_profile(&job.table, &job.bound);
    hs_size_add_entries(&job.table, &job.unwritten);
    out->rows = hs_size_rows_may_overlap(by) ? job.table.rows
                                             : hs_size_divide(&job.build, &job.bound, &code, by);
    HS_SORT(&out->rows, largest_first);
    return true;
}
