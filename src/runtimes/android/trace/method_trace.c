/* A method trace as a profile: the app's methods that ran. */
#include "formats/trace/method_trace.h"

#include "runtimes/android/trace/entries.h"

static bool has_overflowed(const hs_method_trace *trace)
{
    return hs_text_is(hs_method_trace_setting(trace, "data-file-overflow"), "true");
}

/* A trace, and the methods that ran in it. */
typedef struct traced_run {
    hs_method_trace trace;
    hs_traced_list methods;
    size_t unnamed;
} traced_run;

static bool read_run(traced_run *out, const hs_reading *reading, hs_error *error)
{
    if (!hs_method_trace_read(&out->trace, reading->profile.arena, reading->file, error))
        return false;
    out->methods =
        hs_method_trace_list(&out->unnamed, &out->trace, hs_trace_startup_window(reading));
    if (has_overflowed(&out->trace))
        hs_trace_tell_gap(reading, "overflowed its buffer, so it lacks the later calls; record "
                                   "with `am profile start --streaming`, or with a larger buffer");
    if (out->trace.is_cut)
        hs_trace_tell_gap(reading, "is cut off, so it lacks the later calls; stop the trace, and "
                                   "let the app finish writing it before you fetch it");
    return true;
}

static void keep_hot(hs_traced_list *methods, const hs_reading *reading)
{
    const hs_settings *settings = reading->build->settings;
    size_t kept = 0;
    for (size_t i = 0; i < methods->count; i++)
        if (methods->items[i].calls >= settings->min_calls)
            methods->items[kept++] = methods->items[i];
    methods->count = kept;
    if (!settings->min_calls && (settings->min_samples || settings->sample_coverage < 100))
        hs_warn("%s counts calls and not samples, so all its methods are hot; choose among them "
                "with --min-calls",
                reading->file->path);
}

static bool take_methods(hs_reading *reading, const hs_method_trace *trace, hs_traced_list *methods,
                         hs_error *error)
{
    const char *path = reading->file->path;
    const hs_android_build *android = hs_android_build_of(reading->build);
    if (methods->count == 0)
        return hs_fail(error, HS_BAD_INPUT, "%s is a method trace with no named call in it",
                       path) ||
               hs_hint(error, "use the app while it is traced");
    if (android && !reading->build->settings->force &&
        !hs_trace_is_of_app(trace->arena, &android->app, methods))
        return hs_fail(error, HS_BAD_INPUT, "%s has %s, but none is of %s", path,
                       hs_format_noun(trace->arena, methods->count, "method"),
                       reading->build->apps.items[0].path) ||
               hs_hint(error, "give the build that was traced as --app");
    keep_hot(methods, reading);
    return hs_trace_take_entries(reading, methods, error);
}

static bool read_trace(hs_reading *reading, hs_error *error)
{
    traced_run run;
    if (!read_run(&run, reading, error))
        return false;
    if (run.unnamed)
        hs_note("%s: left out %s that it gives no name for", reading->file->path,
                hs_format_noun(run.trace.arena, run.unnamed, "method"));
    return take_methods(reading, &run.trace, &run.methods, error);
}

static bool describe_trace(json_t *facts, hs_reading *reading, hs_error *error)
{
    static const char *const keys[] = {"vm", "clock"};
    traced_run run;
    if (!read_run(&run, reading, error))
        return false;
    const hs_method_trace *trace = &run.trace;
    hs_json_set_count(facts, "version", trace->version);
    json_object_set_new(facts, "streaming", json_boolean(trace->is_streaming));
    for (size_t i = 0; trace->settings.size && i < HS_COUNT(keys); i++)
        json_object_set_new(facts, keys[i], hs_json_text(hs_method_trace_setting(trace, keys[i])));
    if (hs_method_trace_has_wall_clock(trace))
        hs_json_set_count(facts, "duration_ms", hs_span_milliseconds(trace->span));
    hs_json_set_count(facts, "records", trace->record_count);
    json_object_set_new(facts, "overflowed", json_boolean(has_overflowed(trace)));
    json_object_set_new(facts, "cut_off", json_boolean(trace->is_cut));
    hs_json_set_count(facts, "traced_methods", run.methods.count);
    hs_json_set_count(facts, "unnamed_methods", run.unnamed);
    if (!take_methods(reading, trace, &run.methods, error))
        hs_note("%s", error->message);
    return true;
}

const hs_reader hs_method_trace_reader = {
    .name = "method-trace",
    .title = "an ART method trace",
    .runtime = &hs_android_runtime,
    .is_tied_to_build = true,
    .has_counts = true,
    .recognise = hs_method_trace_recognise,
    .read = read_trace,
    .describe = describe_trace,
    .describes_entries = true,
};
