/* A method trace as a profile: the app's methods that ran. */
#include "formats/trace/method_trace.h"

#include "runtimes/android/trace/entries.h"

static bool has_overflowed(const hs_method_trace *trace)
{
    return hs_text_is(hs_method_trace_setting(trace, "data-file-overflow"), "true");
}

static void tell_of_gaps(const hs_method_trace *trace, size_t unnamed)
{
    const char *path = trace->file->path;
    if (has_overflowed(trace))
        hs_warn("%s overflowed its buffer, so it lacks the later calls; record with `am profile "
                "start --streaming`, or with a larger buffer",
                path);
    if (trace->is_cut)
        hs_warn("%s is cut off, so it lacks the later calls; stop the trace, and let the app "
                "finish writing it before you fetch it",
                path);
    if (unnamed)
        hs_note("%s: left out %s that it gives no name for", path,
                hs_format_noun(trace->arena, unnamed, "method"));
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
    hs_method_trace trace;
    size_t unnamed;
    if (!hs_method_trace_read(&trace, reading->profile.arena, reading->file, error))
        return false;
    hs_traced_list methods =
        hs_method_trace_list(&unnamed, &trace, hs_trace_startup_window(reading));
    tell_of_gaps(&trace, unnamed);
    return take_methods(reading, &trace, &methods, error);
}

static bool describe_trace(json_t *facts, hs_reading *reading, hs_error *error)
{
    static const char *const keys[] = {"vm", "clock"};
    hs_method_trace trace;
    size_t unnamed;
    if (!hs_method_trace_read(&trace, reading->profile.arena, reading->file, error))
        return false;
    hs_traced_list methods =
        hs_method_trace_list(&unnamed, &trace, hs_trace_startup_window(reading));
    hs_json_set_count(facts, "version", trace.version);
    json_object_set_new(facts, "streaming", json_boolean(trace.is_streaming));
    for (size_t i = 0; trace.settings.size && i < HS_COUNT(keys); i++)
        json_object_set_new(facts, keys[i], hs_json_text(hs_method_trace_setting(&trace, keys[i])));
    if (hs_method_trace_has_wall_clock(&trace))
        hs_json_set_count(facts, "duration_ms", hs_span_milliseconds(trace.span));
    hs_json_set_count(facts, "records", trace.record_count);
    json_object_set_new(facts, "overflowed", json_boolean(has_overflowed(&trace)));
    json_object_set_new(facts, "cut_off", json_boolean(trace.is_cut));
    hs_json_set_count(facts, "traced_methods", methods.count);
    hs_json_set_count(facts, "unnamed_methods", unnamed);
    tell_of_gaps(&trace, 0);
    if (!take_methods(reading, &trace, &methods, error))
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
