/* A Perfetto trace as a profile: what the profile that the app was compiled with has missed. */
#include "formats/trace/missed.h"
#include "runtimes/android/trace/entries.h"

enum { MOST_APPS_LISTED = 10 };

#define FETCH_AGAIN "fetch it again, once the recording has ended"

static hs_text package_of(const hs_build *build)
{
    const hs_android_build *android = hs_android_build_of(build);
    const char *package = android ? android->sources.items[0].package : NULL;
    return hs_text_of(package ? package : "");
}

static hs_missed list_missed(const hs_reading *reading, const hs_app_slices *app)
{
    return hs_missed_in(reading->profile.arena, app, package_of(reading->build),
                        hs_trace_startup_window(reading));
}

/* Such a trace would seem to show that nothing was missed. */
static bool check_names_code(const hs_perfetto *trace, const char *path, hs_error *error)
{
    if (trace->slices.count)
        return true;
    if (trace->has_compiled)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s names no method or class: the JIT ran, but this Android does not say "
                       "what it compiled",
                       path) ||
               hs_hint(error, "record it on Android 9 or later, or take a method trace");
    if (trace->leaves_out_runtime || !trace->has_any_slice)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s names no method or class: it has none of ART's slices", path) ||
               hs_hint(error,
                       "record it with the atrace category `dalvik`, as Macrobenchmark does");
    return true;
}

static void tell_of_gaps(const hs_reading *reading, const hs_perfetto *trace)
{
    if (trace->is_cut)
        hs_trace_tell_gap(reading,
                          "is cut off, so it was read to its last whole packet; " FETCH_AGAIN);
    if (trace->has_lost_events)
        hs_trace_tell_gap(reading,
                          "lost events while it was recorded, so it may not show all that was "
                          "missed; record with a larger buffer, or with fewer categories");
    if (trace->slices.count && trace->has_compiled && !trace->names_compiled)
        hs_trace_tell_gap(reading, "names classes only: this Android does not say what its JIT "
                                   "compiled; record on Android 9 or later");
}

static bool offer_choices(const hs_perfetto *trace, const hs_apps_slices *apps, hs_error *error)
{
    hs_buffer list = {trace->arena};
    for (size_t i = 0; i < HS_MIN(apps->count, MOST_APPS_LISTED); i++)
        hs_buffer_format(&list, "%s%.*s", i ? ", " : "", HS_SHOW(apps->items[i].name));
    if (apps->count)
        return hs_hint(error, "choose with --process: %.*s%s", HS_SHOW(list),
                       apps->count > MOST_APPS_LISTED ? ", ... (see `hotset show`)" : "");
    return hs_hint(error, trace->slices.count
                              ? "it names no process: record it with linux.process_stats"
                              : "--process takes the name of one that ran during the trace");
}

/* With no name to go by, it is the only process with slices, or the only one with the app's code.
 */
static bool guess_app(hs_app_slices *out, const hs_reading *reading, const hs_perfetto *trace,
                      hs_error *error)
{
    const hs_android_build *android = hs_android_build_of(reading->build);
    hs_apps_slices apps = hs_missed_list_apps(trace), fitting = {0};
    for (size_t i = 0; android && i < apps.count; i++) {
        hs_missed missed = list_missed(reading, &apps.items[i]);
        if (hs_trace_is_of_app(trace->arena, &android->app, &missed.code))
            HS_PUSH(trace->arena, &fitting, apps.items[i]);
    }
    const hs_apps_slices *choices = fitting.count ? &fitting : &apps;
    if (choices->count != 1)
        return hs_fail(error, HS_USAGE,
                       "%s is a trace of a whole device, and nothing tells which process is the "
                       "app's",
                       reading->file->path) ||
               offer_choices(trace, choices, error);
    *out = choices->items[0];
    hs_note("%s: took the process %.*s, the only one that fits", reading->file->path,
            HS_SHOW(out->name));
    return true;
}

static bool choose_app(hs_app_slices *out, const hs_reading *reading, const hs_perfetto *trace,
                       hs_error *error)
{
    const char *given = reading->build->settings->process;
    hs_text name = given ? hs_text_of(given) : package_of(reading->build);
    if (!name.size)
        return guess_app(out, reading, trace, error);
    if (hs_missed_find_app(out, trace, name))
        return true;
    hs_apps_slices apps = hs_missed_list_apps(trace);
    return hs_fail(error, HS_BAD_INPUT, "%s has no process %.*s", reading->file->path,
                   HS_SHOW(name)) ||
           offer_choices(trace, &apps, error);
}

/* What a cut trace lacks says nothing of how it was recorded. */
static bool blame_cut(const hs_perfetto *trace, const char *path, hs_error *error)
{
    hs_apps_slices apps = hs_missed_list_apps(trace);
    if (!trace->is_cut || (error->status == HS_USAGE && apps.count))
        return false;
    hs_error_set(error, HS_BAD_INPUT, "%s is cut off, and ends before it shows the app's process",
                 path);
    return hs_hint(error, FETCH_AGAIN);
}

static bool take_missed(hs_app_slices *app, hs_reading *reading, const hs_perfetto *trace,
                        hs_error *error)
{
    const char *path = reading->file->path;
    if (!check_names_code(trace, path, error) || !choose_app(app, reading, trace, error))
        return blame_cut(trace, path, error);
    tell_of_gaps(reading, trace);
    hs_missed missed = list_missed(reading, app);
    if (missed.unreadable)
        hs_warn("%s: left out %s whose name is not whole; Android cuts it at about 1,000 bytes",
                path, hs_format_noun(trace->arena, missed.unreadable, "slice"));
    if (!hs_trace_take_entries(reading, &missed.code, error))
        return false;
    if (!reading->profile.entries.count && !reading->foreign.methods && !reading->foreign.classes)
        hs_note("%s shows none of the app's code being compiled or loaded in %.*s", path,
                HS_SHOW(app->name));
    return true;
}

static bool read_trace(hs_reading *reading, hs_error *error)
{
    hs_perfetto trace;
    hs_app_slices app;
    return hs_perfetto_read(&trace, reading->profile.arena, reading->file, error) &&
           take_missed(&app, reading, &trace, error);
}

static json_t *describe_apps(const hs_reading *reading, const hs_perfetto *trace)
{
    json_t *rows = json_array();
    hs_apps_slices apps = hs_missed_list_apps(trace);
    for (size_t i = 0; i < apps.count; i++) {
        hs_missed missed = list_missed(reading, &apps.items[i]);
        json_array_append_new(rows,
                              json_pack("{so so so}", "name", hs_json_text(apps.items[i].name),
                                        "methods", hs_json_count(missed.methods), "classes",
                                        hs_json_count(missed.classes)));
    }
    return rows;
}

static bool describe_trace(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_perfetto trace;
    hs_app_slices app;
    if (!hs_perfetto_read(&trace, reading->profile.arena, reading->file, error))
        return false;
    hs_json_set_count(facts, "duration_ms", hs_span_milliseconds(trace.span));
    hs_json_set_count(facts, "packets", trace.packet_count);
    hs_json_set_count(facts, "events", trace.event_count);
    json_object_set_new(facts, "lost_events", json_boolean(trace.has_lost_events));
    json_object_set_new(facts, "cut_off", json_boolean(trace.is_cut));
    json_object_set_new(facts, "processes", describe_apps(reading, &trace));
    bool is_taken = take_missed(&app, reading, &trace, error);
    json_object_set_new(facts, "process", is_taken ? hs_json_text(app.name) : json_null());
    if (!is_taken)
        hs_note("%s; %s", error->message, error->hint);
    return true;
}

const hs_reader hs_perfetto_reader = {
    .name = "perfetto",
    .title = "a Perfetto trace",
    .runtime = &hs_android_runtime,
    .recognition = HS_BY_CONTAINER,
    .is_tied_to_build = true,
    .only_adds = true,
    .recognise = hs_perfetto_recognise,
    .read = read_trace,
    .describe = describe_trace,
    .describes_entries = true,
};
