#include "engine/checked_in.h"

#include "base/lines.h"
#include "base/path.h"
#include "engine/build.h"
#include "engine/carry.h"
#include "engine/inputs.h"
#include "engine/list_edit.h"
#include "engine/readers.h"
#include "engine/startup_list.h"

static bool open_old_build(hs_build *build, hs_error *error)
{
    if (build->old)
        return true;
    hs_settings *settings = HS_NEW(build->arena, hs_settings, 1);
    *settings = *build->settings;
    settings->apps = settings->old_apps;
    settings->mapping = settings->old_mapping;
    build->old = HS_NEW(build->arena, hs_build, 1);
    return hs_build_open(build->old, build->arena, settings, error) ||
           hs_fail_in(error, "--old-app");
}

/* Once the file has been read with the old build, whichever of the two has settled its runtime. */
static bool agree_on_runtime(hs_build *build, hs_error *error)
{
    hs_build *old = build->old;
    return old->runtime_cause || !hs_build_can_take(old, build->runtime)
               ? hs_build_set_runtime(build, old->runtime, old->apps.items[0].path, error)
               : hs_build_set_runtime(old, build->runtime, build->apps.items[0].path, error);
}

/* Reads the file with the build that it was written for, as a record that can be carried. */
static bool read_as_record(hs_record *out, hs_build *build, const hs_file *file, hs_error *error)
{
    hs_inputs inputs = {build->arena, .takes_empty_files = true, .is_reference = true,
                        .may_misfit = true};
    hs_inputs_add(&inputs, file);
    if (!hs_inputs_read(&inputs, build, error))
        return false;
    out->reference = inputs.profile;
    if (inputs.skipped)
        return hs_fail(error, HS_BAD_INPUT, "%s is the reference, which cannot be skipped",
                       file->path);
    return hs_carry_record(out, NULL, build, error);
}

static bool bind(hs_reference *out, hs_build *build, const hs_record *record, const hs_file *file,
                 hs_error *error)
{
    return hs_reference_of_listing(out, build, (hs_listing){record->reference, record->pending},
                                   file->path, error) &&
           hs_build_check_fit(build, &out->bound, file->path, error);
}

static bool carry_from_old_build(hs_record *record, hs_build *build, const hs_file *file,
                                 hs_error *error)
{
    hs_reference in_old;
    if (!open_old_build(build, error) || !read_as_record(record, build->old, file, error) ||
        !agree_on_runtime(build, error) || !bind(&in_old, build->old, record, file, error))
        return false;
    build->has_translated |= build->old->has_translated;
    record->outline = hs_carry_outline(build->old, NULL);
    record->build = hs_json_own(build->arena, hs_build_describe(build->old));
    record->reference = in_old.bound;
    hs_build_measure(&record->reference, build->old);
    for (size_t i = 0; i < record->reference.entries.count; i++) {
        hs_entry *entry = &record->reference.entries.items[i];
        entry->was_bound = entry->presence == HS_BOUND;
        entry->is_unbound = hs_entry_is_shrunk_away(entry);
    }
    return hs_carry_record(record, NULL, build, error);
}

/* Whether the runtime's own syntax of rules applies to it. */
static bool holds_rules(const hs_build *build, const hs_file *file)
{
    return build->runtime && build->runtime->rules &&
           hs_reader_is_fallback(hs_reader_of(file->bytes));
}

/* Why the settings rule out carrying a file from its --old-app, or NULL. */
static const char *find_obstacle(const hs_settings *settings)
{
    if (!settings->reference)
        return "it is for a --reference file, and a record knows its own build";
    if (!settings->apps.count)
        return "there is no --app to carry the reference to";
    return settings->no_carry ? "--no-carry is given" : NULL;
}

void hs_checked_in_tell_idle(const hs_settings *settings)
{
    if (settings->old_apps.count && find_obstacle(settings))
        hs_warn("--old-app has no effect: %s", find_obstacle(settings));
    if (settings->old_mapping && !settings->old_apps.count)
        hs_warn("--old-mapping has no effect without an --old-app");
}

/* With no app, a file that is rewritten can still keep its wildcard rules. This gives it with blank
 * lines in their place; otherwise as it is. */
static hs_file without_open_wildcards(const hs_build *build, const hs_file *file)
{
    const hs_reader *reader = hs_reader_of(file->bytes);
    if (build->apps.count || !hs_reader_is_fallback(reader) || !reader->runtime->rules ||
        !hs_products_format_emitted_at(build->arena, build->settings, file->path))
        return *file;
    hs_lines lines = hs_lines_peek(file->bytes, file->bytes.size);
    hs_buffer exact = {build->arena};
    const char *copied = file->bytes.data;
    for (hs_text text; hs_lines_next(&text, &lines);) {
        hs_list_line line = reader->runtime->rules->split_line(build->arena, text);
        if (!line.is_rule || line.name.size)
            continue;
        hs_buffer_text(&exact, (hs_text){copied, (size_t)(text.data - copied)});
        hs_buffer_char(&exact, ' ');
        copied = text.data + text.size;
    }
    if (exact.size == 0)
        return *file;
    hs_buffer_text(&exact, hs_text_from(file->bytes, (size_t)(copied - file->bytes.data)));
    return (hs_file){file->path, hs_buffer_view(&exact)};
}

bool hs_checked_in_cover(hs_reference *list, hs_build *build, const hs_profile *among,
                         hs_error *error)
{
    if (holds_rules(build, &list->file) &&
        !build->runtime->rules->match_wildcards(&list->by_wildcards, &list->file, among, build,
                                                error))
        return false;
    hs_build_bind(&list->by_wildcards, build);
    hs_profile_unite(&list->bound, &list->by_wildcards);
    return true;
}

bool hs_checked_in_read(hs_reference *out, hs_build *build, const hs_file *file, hs_error *error)
{
    const hs_settings *settings = build->settings;
    bool is_carried = settings->old_apps.count && !find_obstacle(settings);
    if (is_carried && (!build->runtime->carrier || build->is_library)) {
        hs_warn("--old-app has no effect: the entries of %s are matched by name alone",
                build->is_library ? "a library" : build->runtime->title);
        is_carried = false;
    }
    hs_record *record = hs_record_new(build->arena, settings->target, NULL);
    hs_file exact = without_open_wildcards(build, file);
    if (!(is_carried ? carry_from_old_build : read_as_record)(record, build, &exact, error) ||
        !bind(out, build, record, file, error))
        return false;
    out->file = *file;
    out->has_open_wildcards = exact.bytes.data != file->bytes.data;
    return hs_checked_in_cover(out, build, NULL, error);
}

/* Whether it is what `--emit startup=` writes for a target with no startup list: the classes, and
 * the methods with the startup flag. */
static bool is_derived(const hs_profile *startup, const hs_profile *reference)
{
    for (hs_pairing pair = {.a = reference, .b = startup}; hs_pairing_next(&pair);) {
        bool belongs =
            pair.in_a && (pair.in_a->kind == HS_CLASS || (pair.in_a->flags & HS_STARTUP));
        if (belongs != (pair.in_b != NULL) || (belongs && pair.in_a->flags != pair.in_b->flags))
            return false;
    }
    return true;
}

bool hs_checked_in_read_startup(hs_reference *out, hs_build *build, const hs_reference *reference,
                                bool has_fresh, hs_error *error)
{
    const hs_settings *settings = build->settings;
    const char *path = hs_products_find_emit(settings, HS_STARTUP_FORMAT);
    hs_reference found;
    hs_file file;
    *out = hs_reference_empty(build->arena);
    /* A run with none of these only ever writes the file. */
    if (!(has_fresh || hs_settings_follow(settings) || settings->old_apps.count) || !path ||
        hs_file_kind_of(path) != HS_FILE_REGULAR)
        return true;
    if (!hs_file_read(&file, build->arena, path, error) ||
        !hs_checked_in_read(&found, build, &file, error))
        return false;
    found.published = hs_startup_list_take(build, &found.published);
    found.bound = hs_startup_list_take(build, &found.bound);
    hs_profile candidates = hs_startup_list_take(build, &reference->published);
    if (found.has_open_wildcards ||
        (found.published.entries.count && !is_derived(&found.published, &candidates)))
        *out = found;
    else if (has_fresh && found.published.entries.count)
        out->file = file;
    out->is_startup = true;
    return true;
}

static bool edit(hs_product *product, hs_build *build, const hs_reference *before,
                 const hs_profile *after, hs_error *error)
{
    hs_profile covered = {build->arena};
    if (holds_rules(build, &before->file) &&
        !build->runtime->rules->match_wildcards(&covered, &before->file, after, build, error))
        return false;
    hs_profile exact = hs_profile_clone(build->arena, after);
    for (size_t i = 0; i < exact.entries.count; i++)
        exact.entries.items[i].caches = NULL;
    exact = hs_profile_subtract(build->arena, &exact, &covered);
    if (!product->writer->write(&product->content, product->writer, &exact, build, error))
        return false;
    product->content = hs_list_edit(build, &before->file, &before->published, product->content);
    return true;
}

bool hs_checked_in_keep(hs_products *products, hs_build *build, const hs_reference *before,
                        const hs_profile *after, hs_error *error)
{
    if (!before->file.path)
        return true;
    const char *path = hs_path_resolve(build->arena, before->file.path);
    bool is_text = hs_reader_of(before->file.bytes)->recognition > HS_BY_CONTAINER;
    size_t kept = 0;
    for (size_t i = 0; i < products->files.count; i++) {
        hs_product product = products->files.items[i];
        /* The first is methods.txt, which is always written. */
        bool is_the_file = i > 0 && strcmp(hs_path_resolve(build->arena, product.path), path) == 0;
        bool is_like_the_file = is_text && product.writer == build->runtime->writers &&
                                (is_the_file || (before->has_open_wildcards &&
                                                 product.is_startup == before->is_startup));
        if (is_like_the_file && !after)
            product.content = before->file.bytes;
        else if (is_like_the_file && !edit(&product, build, before, after, error))
            return false;
        if (!is_the_file || after)
            products->files.items[kept++] = product;
    }
    products->files.count = kept;
    return true;
}
