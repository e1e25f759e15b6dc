#include "compat/aprofutil/aprofutil.h"

#include "base/lines.h"
#include "base/outputs.h"
#include "base/path.h"
#include "commands/capture/mono.h"
#include "compat/aprofutil/select.h"
#include "formats/coreclr/mibc.h"
#include "formats/coreclr/trace/nettrace.h"

enum { FLUSH_BYTES = 64 << 10 };

static const char *const titles[HS_PART_COUNT] = {"Modules:", "Types:", "Methods:"};

static bool flush(hs_buffer *out, hs_error *error)
{
    hs_text text = hs_buffer_view(out);
    out->size = 0;
    return hs_output_print(text, error);
}

/* A progress line that cannot be printed must not cost the capture. */
static void report(const hs_capture *capture, hs_capture_step step, size_t last, size_t total)
{
    hs_buffer line = {hs_arena_new()};
    if (step == HS_CAPTURE_FORWARDING)
        hs_buffer_format(&line, "Calling 'adb forward tcp:%u tcp:%u'...\n", capture->port,
                         capture->port);
    else if (step == HS_CAPTURE_ASKED)
        hs_buffer_format(&line, "Reading from '127.0.0.1:%u'...\n", capture->port);
    else if (step == HS_CAPTURE_RECEIVING)
        hs_buffer_format(&line, "Read %zu bytes...\r", last);
    else
        hs_buffer_format(&line, "Read total %zu bytes...\n", total);
    flush(&line, &(hs_error){0});
    hs_arena_free(line.arena);
}

static bool read_file(hs_aprof *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_file file;
    if (!hs_file_read(&file, arena, path, error) || !hs_file_refuse_pointer(&file, error))
        return false;
    if (hs_nettrace_recognise(file.bytes) || hs_mibc_recognise(file.bytes))
        return hs_fail(error, HS_BAD_INPUT, "%s is a .%s of CoreCLR, not a Mono AOT profile", path,
                       hs_nettrace_recognise(file.bytes) ? "nettrace" : "mibc") ||
               hs_hint(error, "`hotset show` and `hotset convert` read it");
    return hs_aprof_read(out, arena, file.bytes, error) || hs_fail_in(error, "%s", path);
}

static hs_aprofutil_status read_files(hs_aprof *out, const hs_aprofutil *job, hs_buffer *printed,
                                      hs_error *error)
{
    *out = (hs_aprof){printed->arena};
    for (size_t i = 0; i < job->files.count; i++) {
        const char *path = job->files.items[i];
        hs_file_kind kind = hs_file_kind_of(path);
        bool is_missing = kind == HS_FILE_MISSING || kind == HS_FILE_FOLDER;
        hs_aprof one;
        if (job->is_verbose && !is_missing)
            hs_buffer_format(printed, "Reading '%s'...\n", path);
        if (!flush(printed, error) || !read_file(&one, printed->arena, path, error))
            return is_missing ? HS_APROFUTIL_NO_FILE : HS_APROFUTIL_FAILED;
        if (job->files.count == 1)
            *out = one;
        else
            hs_aprof_unite(out, &one);
    }
    return HS_APROFUTIL_DONE;
}

static bool list(hs_buffer *out, const hs_aprof *aprof, const hs_selection *selection, hs_part part,
                 hs_error *error)
{
    hs_buffer_format(out, "%s\n", titles[part]);
    for (size_t i = 0; i < selection->parts[part].count; i++) {
        uint32_t position = selection->parts[part].items[i];
        hs_buffer_char(out, '\t');
        if (part == HS_PART_ASSEMBLY)
            hs_buffer_format(out, "%.*s ", HS_SHOW(aprof->images.items[position].mvid));
        hs_aprofutil_spell(out, aprof, part, position);
        hs_buffer_char(out, '\n');
        if (out->size >= FLUSH_BYTES && !flush(out, error))
            return false;
    }
    return true;
}

static void summarise(hs_buffer *out, const hs_aprof *aprof, const hs_selection *selection)
{
    const size_t totals[] = {aprof->images.count, aprof->types.count, aprof->methods.count};
    hs_buffer_string(out, "Summary:\n");
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        size_t count = selection->parts[part].count;
        hs_buffer_format(out, "\t%-9s%10s", titles[part], hs_format_count(out->arena, count));
        if (count != totals[part])
            hs_buffer_format(out, "  (of %zu)", totals[part]);
        hs_buffer_char(out, '\n');
    }
}

static void keep_selected(hs_aprof *aprof, const hs_selection *selection)
{
    for (size_t i = 0; i < aprof->images.count; i++)
        aprof->images.items[i].is_listed = false;
    for (size_t i = 0; i < aprof->types.count; i++)
        aprof->types.items[i].is_listed = false;
    for (size_t i = 0; i < selection->parts[HS_PART_ASSEMBLY].count; i++)
        aprof->images.items[selection->parts[HS_PART_ASSEMBLY].items[i]].is_listed = true;
    for (size_t i = 0; i < selection->parts[HS_PART_TYPE].count; i++)
        aprof->types.items[selection->parts[HS_PART_TYPE].items[i]].is_listed = true;
    aprof->methods.count = selection->parts[HS_PART_METHOD].count;
    for (size_t i = 0; i < aprof->methods.count; i++)
        aprof->methods.items[i] = aprof->methods.items[selection->parts[HS_PART_METHOD].items[i]];
}

/* Unlike hotset's own commands, the original makes no folder, and takes `-` for a file. */
static bool write_profile(const hs_aprof *aprof, const char *path, hs_error *error)
{
    const char *folder = hs_path_folder(aprof->arena, path);
    if (hs_file_kind_of(folder) != HS_FILE_FOLDER)
        return hs_fail(error, HS_IO, "cannot write %s: there is no folder %s", path, folder);
    return hs_output_write(strcmp(path, "-") == 0 ? "./-" : path,
                           hs_aprof_write(aprof->arena, aprof), error);
}

static bool deliver(hs_buffer *out, const hs_aprofutil *job, hs_aprof *aprof,
                    const hs_selection *selection, hs_error *error)
{
    for (hs_part part = 0; part < HS_PART_COUNT; part++)
        if (job->lists[part] && !list(out, aprof, selection, part, error))
            return false;
    if (job->summarises)
        summarise(out, aprof, selection);
    if (!job->output)
        return flush(out, error);
    if (job->is_verbose)
        hs_buffer_format(out, "Going to write the profile to '%s'\n", job->output);
    keep_selected(aprof, selection);
    return flush(out, error) && write_profile(aprof, job->output, error);
}

hs_aprofutil_status hs_aprofutil_run(const hs_aprofutil *job, hs_arena *arena, hs_error *error)
{
    hs_buffer out = {arena};
    hs_selector *selector;
    hs_aprof aprof;
    if (!hs_selector_compile(&selector, arena, job, error))
        return HS_APROFUTIL_FAILED;
    if (job->files.count) {
        hs_aprofutil_status status = read_files(&aprof, job, &out, error);
        if (status != HS_APROFUTIL_DONE)
            return status;
    } else {
        hs_capture capture = {job->port, job->uses_adb, HS_CAPTURE_SECONDS,
                              job->is_verbose ? report : NULL};
        if (!hs_capture_run(&capture, arena, error))
            return HS_APROFUTIL_NO_CAPTURE;
        aprof = capture.aprof;
    }
    hs_selection selection;
    bool is_done = hs_selector_apply(&selection, selector, &aprof, error) &&
                   deliver(&out, job, &aprof, &selection, error);
    return is_done ? HS_APROFUTIL_DONE : HS_APROFUTIL_FAILED;
}
