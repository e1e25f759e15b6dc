#include "commands/convert.h"

#include "engine/build.h"
#include "engine/filter.h"
#include "engine/inputs.h"
#include "engine/overwrite.h"
#include "engine/readers.h"
#include "engine/registry.h"
#include "runtimes/android/splits.h"

static void report_left_out(const hs_inputs *inputs, const hs_writer *writer)
{
    size_t counts[HS_KIND_COUNT] = {0};
    const hs_entry *first = NULL;
    for (size_t i = 0; i < inputs->profile.entries.count; i++) {
        const hs_entry *entry = &inputs->profile.entries.items[i];
        bool is_shrunk = hs_entry_is_shrunk_away(entry);
        if (entry->presence == HS_ABSENT || (is_shrunk && writer->needs_app)) {
            counts[entry->kind]++;
            first = first ? first : entry;
        }
    }
    if (first)
        hs_warn("%s and %s are not in the app, and are left out; the first is %.*s",
                hs_format_noun(inputs->arena, counts[HS_METHOD], "method"),
                hs_format_noun(inputs->arena, counts[HS_CLASS], "class"), HS_SHOW(first->name));
}

static bool open_inputs(hs_inputs *inputs, hs_build *build, const hs_settings *settings,
                        const hs_strings *paths, hs_error *error)
{
    hs_file file;
    const char *path = paths->items[0];
    if (paths->count == 1 && hs_android_is_split_folder(inputs->arena, path))
        return hs_android_read_file_or_splits(&file, inputs->arena, path, error) &&
               hs_inputs_list(inputs, paths, error) &&
               hs_build_open_for(build, inputs->arena, settings, &file, error);
    if (paths->count > 1 || hs_file_kind_of(path) == HS_FILE_FOLDER)
        return hs_inputs_list(inputs, paths, error) &&
               hs_build_open(build, inputs->arena, settings, error);
    if (!hs_file_read(&file, inputs->arena, path, error))
        return false;
    hs_inputs_add(inputs, &file);
    /* A library's rules are not cut down to its own classes unless it is given as the app. */
    const hs_reader *reader = hs_reader_of(file.bytes);
    if (reader->reads_apps && !reader->needs_app)
        return hs_build_open(build, inputs->arena, settings, error);
    return hs_build_open_for(build, inputs->arena, settings, &file, error);
}

static bool unite(hs_bytes *out, hs_inputs *inputs, hs_build *build, const hs_writer *writer,
                  hs_filter *filter, hs_error *error)
{
    const hs_settings *settings = build->settings;
    if (!build->apps.count && !filter && !settings->min_share && !settings->skip_bad &&
        writer->runtime->can_transcode && writer->runtime->can_transcode(inputs, writer))
        return writer->runtime->transcode(out, inputs, writer, error);
    if (!hs_inputs_read(inputs, build, error) ||
        !hs_build_find_writer(&writer, build, writer->name, error) ||
        !hs_filter_drop(filter, &inputs->profile, build->runtime, error))
        return false;
    report_left_out(inputs, writer);
    hs_profile present = hs_profile_without_absent(build->arena, &inputs->profile);
    const char *doubt = writer->needs_app ? NULL : hs_build_doubt_names(build, &present);
    if (doubt)
        hs_warn("%s", doubt);
    return writer->write(out, writer, &present, build, error);
}

bool hs_convert(hs_arena *arena, const hs_settings *settings, const hs_strings *paths,
                const char *format, const char *output, hs_error *error)
{
    const hs_writer *writer = hs_writer_named(NULL, format);
    hs_inputs inputs = {arena};
    hs_build build = {arena};
    hs_filter *filter;
    if (!writer)
        return hs_build_find_writer(&writer, &build, format, error);
    if (!hs_filter_compile(&filter, arena, settings, error) ||
        !open_inputs(&inputs, &build, settings, paths, error))
        return false;
    build.is_conversion = true;
    bool can_hold_it = !writer->is_partial && hs_overwrite_is_plain_profile(arena, output);
    hs_bytes converted;
    return unite(&converted, &inputs, &build, writer, filter, error) &&
           (!writer->wrap || writer->wrap(&converted, arena, output, error)) &&
           hs_overwrite_check_union(&inputs, &build, output, can_hold_it, error) &&
           hs_output_write(output, converted, error);
}
