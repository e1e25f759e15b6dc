#include "commands/perf.h"

#include "base/lines.h"
#include "base/outputs.h"
#include "engine/build.h"
#include "formats/perf/dump.h"
#include "formats/perf/merge.h"
#include "formats/perf/report.h"
#include "runtimes/android/build.h"
#include "runtimes/android/perf/findings.h"

enum { MOST_EVENTS_LISTED = 8 };

typedef struct reporting {
    hs_buffer *out;
    hs_arena *arena;
    const hs_settings *settings;
    hs_file file;
    hs_perf_replay *replay;
    uint32_t event;
} reporting;

static bool read_file(hs_file *out, hs_arena *arena, const char *path, hs_error *error)
{
    return hs_file_read(out, arena, path, error) && hs_file_refuse_pointer(out, error);
}

static const char *list_events(hs_arena *arena, const hs_perf_recording *recording)
{
    hs_buffer list = {arena};
    for (size_t i = 0; i < HS_MIN(recording->events.count, MOST_EVENTS_LISTED); i++)
        hs_buffer_format(&list, "%s%zu is %s", i ? ", " : "", i, recording->events.items[i].name);
    return hs_format(arena, "%.*s%s", HS_SHOW(list),
                     recording->events.count > MOST_EVENTS_LISTED ? ", ..." : "");
}

static bool choose_event(reporting *job, const hs_perf_report_options *options, hs_error *error)
{
    const hs_perf_recording *recording = job->replay->recording;
    if (options->off_cpu && !hs_text_is(hs_perf_meta(recording, "trace_offcpu"), "true")) {
        hs_error_set(error, HS_BAD_INPUT, "%s has no samples of sleeping threads", job->file.path);
        return hs_hint(error, "record with --trace-offcpu, or leave --off-cpu out");
    }
    const char *wanted = options->event ? options->event : "0";
    uint64_t number;
    bool is_number = hs_text_number(&number, hs_text_of(wanted), 10);
    for (job->event = 0; job->event < recording->events.count; job->event++)
        if (is_number ? number == job->event
                      : strcmp(recording->events.items[job->event].name, wanted) == 0)
            return true;
    hs_error_set(error, HS_USAGE, "%s has no event `%s`", job->file.path, wanted);
    return hs_hint(error, "%s", list_events(job->arena, recording));
}

static void note_other_events(const reporting *job)
{
    const hs_perf_recording *recording = job->replay->recording;
    for (size_t i = 1; i < recording->events.count; i++) {
        if (job->replay->sample_counts[i]) {
            hs_note("this is the first event alone; for --event, %s",
                    list_events(job->arena, recording));
            return;
        }
    }
}

static bool tally_event(hs_perf_tally *out, const reporting *job, const hs_perf_accounts *accounts,
                        hs_error *error)
{
    bool *events = HS_NEW(job->arena, bool, job->replay->recording->events.count);
    events[job->event] = true;
    return hs_perf_java_tally(out, job->arena, job->replay, accounts, events, error) ||
           hs_fail_in(error, "%s", job->file.path);
}

static bool report_java(const reporting *job, hs_error *error)
{
    const char *mapping_path = job->settings->mapping;
    hs_file file;
    hs_mapping mapping;
    if (mapping_path && !(read_file(&file, job->arena, mapping_path, error) &&
                          hs_mapping_read(&mapping, job->arena, &file, error)))
        return false;
    if (mapping_path && mapping.classes.count == 0)
        hs_warn("%s lists no class, so the names stay as they were recorded", mapping_path);
    hs_perf_java_names names =
        hs_perf_java_names_make(job->arena, &job->replay->files, mapping_path ? &mapping : NULL);
    hs_perf_tally tally;
    if (!tally_event(&tally, job, &names.accounts, error))
        return false;
    hs_perf_report_java(job->out, &names, &tally);
    if (tally.java_sample_count == 0)
        hs_note("%s has no Java frames: %s", job->file.path,
                hs_perf_explain_no_java(job->replay, &tally, job->event));
    if (names.guessed_count)
        hs_warn("%s may be misnamed, since %s gives one short name to several methods; --app "
                "tells them apart",
                hs_format_noun(job->arena, names.guessed_count, "method"), mapping_path);
    return true;
}

static bool report_methods(const reporting *job, hs_error *error)
{
    hs_build *build = HS_NEW(job->arena, hs_build, 1);
    if (!hs_build_open(build, job->arena, job->settings, error) ||
        !hs_build_set_runtime(build, &hs_android_runtime, job->file.path, error))
        return false;
    hs_android_build *android = hs_android_build_of(build);
    hs_perf_ties ties = hs_perf_ties_make(job->arena, job->replay, &android->app);
    hs_perf_tally tally;
    if (!tally_event(&tally, job, &ties.accounts, error))
        return false;
    hs_perf_report_methods(job->out, &ties, &tally, &android->symbols);
    hs_perf_warn_of_misfits(job->arena, job->file.path, &ties, &android->app);
    return true;
}

static bool report_table(const reporting *job, const hs_perf_report_options *options,
                         hs_error *error)
{
    if (job->settings->apps.count)
        return report_methods(job, error);
    if (options->java)
        return report_java(job, error);
    return hs_perf_report_symbols(job->out, job->replay, job->event, options->off_cpu, error) ||
           hs_fail_in(error, "%s", job->file.path);
}

bool hs_perf_run_report(hs_buffer *out, const char *path, const hs_perf_report_options *options,
                        const hs_settings *settings, hs_error *error)
{
    bool is_by_method = options->java || settings->apps.count;
    if (settings->mapping && !is_by_method)
        return hs_fail(error, HS_USAGE, "--mapping needs --java or --app");
    if (options->off_cpu && is_by_method)
        return hs_fail(error, HS_USAGE, "--off-cpu does not go with --java or --app");
    reporting job = {out, out->arena, settings};
    if (!read_file(&job.file, job.arena, path, error))
        return false;
    if (!hs_perf_replay_open(&job.replay, job.arena, &job.file, error))
        return hs_fail_in(error, "%s", path);
    if (!choose_event(&job, options, error) || !report_table(&job, options, error))
        return false;
    if (!options->event && !options->off_cpu)
        note_other_events(&job);
    hs_perf_note_losses(job.arena, job.replay);
    return true;
}

static bool open_recording(hs_perf_recording *out, hs_arena *arena, const char *path,
                           hs_error *error)
{
    hs_file *file = HS_NEW(arena, hs_file, 1);
    return read_file(file, arena, path, error) &&
           (hs_perf_open(out, arena, file, error) || hs_fail_in(error, "%s", path));
}

bool hs_perf_run_dump(hs_buffer *out, const char *path, hs_error *error)
{
    hs_perf_recording recording;
    hs_perf_files files;
    if (!open_recording(&recording, out->arena, path, error))
        return false;
    if (!hs_perf_files_read(&files, out->arena, &recording, error))
        return hs_fail_in(error, "%s", path);
    if (recording.has_feature[files.feature])
        hs_perf_dump_files(out, &recording, &files);
    else
        hs_note("%s has no file feature, and so no symbols", path);
    return true;
}

bool hs_perf_run_merge(hs_arena *arena, const hs_strings *inputs, const char *output,
                       hs_error *error)
{
    hs_perf_recording *recordings = HS_NEW(arena, hs_perf_recording, inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        if (!open_recording(&recordings[i], arena, inputs->items[i], error))
            return false;
    hs_bytes merged;
    return hs_perf_merge(&merged, arena, recordings, inputs->count, error) &&
           hs_output_write(output, merged, error);
}
