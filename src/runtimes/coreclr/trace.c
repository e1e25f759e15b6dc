/* A trace as a fresh profile. */
#include "formats/coreclr/trace/methods.h"
#include "runtimes/coreclr/coreclr.h"

#define KEYWORDS "DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:0x6000080018:5"
#define KEYWORDS_WITH_TYPE_NAMES "0x6001080018"
#define LET_IT_END                                                                                 \
    "let the program exit before you copy the trace, or set DOTNET_EventPipeOutputStreaming=1 if " \
    "it has to be killed"

/* "App", or "App and 2 more". */
static const char *name_assemblies(hs_arena *arena, hs_texts names)
{
    if (names.count == 1)
        return hs_text_copy(arena, names.items[0]).data;
    return hs_format(arena, "%.*s and %s more", HS_SHOW(names.items[0]),
                     hs_format_count(arena, names.count - 1));
}

static void tell_gaps(const hs_trace_catalog *catalog)
{
    const hs_nettrace *trace = &catalog->trace;
    const char *path = trace->file->path;
    if (trace->is_cut)
        hs_warn("%s is cut off after %s, so it may lack methods; " LET_IT_END, path,
                hs_format_noun(trace->arena, trace->event_count, "event"));
    if (trace->lost_count)
        hs_warn("%s has lost %s, so it may lack methods; record with only " KEYWORDS
                ", or with a larger DOTNET_EventPipeCircularMB",
                path, hs_format_noun(trace->arena, trace->lost_count, "event"));
    /* The rundown lists both kinds of code. */
    if (!catalog->rundown_count && !(catalog->jit_count && catalog->precompiled_count))
        hs_warn("%s does not tell what %s, so that looks cold; record with " KEYWORDS, path,
                catalog->jit_count ? "ran from precompiled code" : "the JIT compiled");
}

static void tell_outcome(hs_arena *arena, const char *path, const hs_trace_outcome *outcome)
{
    if (outcome->without_assembly)
        hs_warn("%s: left out %s whose assembly it does not name; record from the start of the "
                "program, with " KEYWORDS,
                path, hs_format_noun(arena, outcome->without_assembly, "method"));
    if (outcome->without_details)
        hs_warn("%s lacks the type arguments of %s, which cannot be compiled ahead without them; "
                "record with " KEYWORDS,
                path, hs_format_noun(arena, outcome->without_details, "generic instance"));
    if (outcome->with_untold)
        hs_warn("%s does not name a type argument of %s; record on this very build, or with the "
                "keywords " KEYWORDS_WITH_TYPE_NAMES,
                path, hs_format_noun(arena, outcome->with_untold, "generic instance"));
    if (outcome->stubs)
        hs_note("%s: left out %s, which the runtime makes as it runs", path,
                hs_format_noun(arena, outcome->stubs, "stub"));
}

static void tell_other_build(hs_arena *arena, const char *path, const hs_trace_outcome *outcome)
{
    hs_texts changed = hs_trace_builds_list(&outcome->builds, true);
    hs_texts rebuilt = hs_trace_builds_list(&outcome->builds, false);
    const char *lambdas = hs_format(arena, ", less %s whose number may now be another's",
                                    hs_format_noun(arena, outcome->doubted, "lambda"));
    if (changed.count)
        hs_warn(
            "%s was recorded on another build of %s, so its methods are taken by name%s; record "
            "again on this build, with " KEYWORDS,
            path, name_assemblies(arena, changed), outcome->doubted ? lambdas : "");
    else if (rebuilt.count)
        hs_note("%s was recorded on another build of %s, but shows no method that has changed",
                path, name_assemblies(arena, rebuilt));
}

static bool refuse_empty(const hs_trace_catalog *catalog, const hs_trace_outcome *outcome,
                         hs_error *error)
{
    const hs_nettrace *trace = &catalog->trace;
    hs_error_set(error, HS_BAD_INPUT, "%s %s", trace->file->path,
                 trace->is_cut               ? "is cut off before it names a method"
                 : outcome->without_assembly ? "names the assembly of none of its methods"
                                             : "names no method");
    hs_error_set_detail(error, "it has %s",
                        hs_format_noun(trace->arena, trace->event_count, "event"));
    return hs_hint(error, "%s", trace->is_cut ? LET_IT_END : "record with " KEYWORDS);
}

static bool read_methods(hs_trace_catalog *catalog, hs_trace_outcome *outcome, hs_reading *reading,
                         hs_error *error)
{
    const hs_assemblies *app = hs_dotnet_assemblies_of(reading->build);
    return (hs_trace_catalog_read(catalog, reading->profile.arena, reading->file, error) &&
            hs_trace_list_methods(outcome, &reading->profile, catalog, app, error)) ||
           hs_fail_in(error, "%s", reading->file->path);
}

static void tell_all(const hs_trace_catalog *catalog, const hs_trace_outcome *outcome)
{
    tell_gaps(catalog);
    tell_outcome(catalog->trace.arena, catalog->trace.file->path, outcome);
    tell_other_build(catalog->trace.arena, catalog->trace.file->path, outcome);
}

static bool read_trace(hs_reading *reading, hs_error *error)
{
    hs_trace_catalog catalog;
    hs_trace_outcome outcome;
    if (!read_methods(&catalog, &outcome, reading, error))
        return false;
    /* The record has carried its methods to this build, which is better than to go by name. */
    reading->is_of_another_build =
        reading->is_dispensable && hs_trace_builds_list(&outcome.builds, false).count;
    if (reading->is_of_another_build)
        return hs_fail(error, HS_BAD_INPUT, "%s was recorded on another build",
                       reading->file->path);
    if (!reading->profile.entries.count)
        return refuse_empty(&catalog, &outcome, error);
    tell_all(&catalog, &outcome);
    return true;
}

static json_t *describe_assemblies(const hs_profile *profile)
{
    json_t *all = json_array();
    for (size_t start = 0, end = 0; start < profile->entries.count; start = end) {
        hs_text name = hs_coreclr_split(profile->entries.items[start].name).assembly;
        while (end < profile->entries.count &&
               hs_text_equal(hs_coreclr_split(profile->entries.items[end].name).assembly, name))
            end++;
        hs_text_unescape(&name, profile->arena, name);
        json_array_append_new(all, json_pack("{so so}", "name", hs_json_text(name), "methods",
                                             hs_json_count(end - start)));
    }
    return all;
}

static bool describe_trace(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_trace_catalog catalog;
    hs_trace_outcome outcome;
    if (!read_methods(&catalog, &outcome, reading, error))
        return false;
    tell_all(&catalog, &outcome);
    hs_json_set_count(facts, "version", catalog.trace.version);
    hs_json_set_count(facts, "pointer_size", catalog.trace.pointer_size);
    hs_json_set_count(facts, "pid", catalog.trace.process_id);
    json_object_set_new(facts, "complete", json_boolean(!catalog.trace.is_cut));
    hs_json_set_count(facts, "events", catalog.trace.event_count);
    hs_json_set_count(facts, "lost_events", catalog.trace.lost_count);
    hs_json_set_count(facts, "jit_events", catalog.jit_count);
    hs_json_set_count(facts, "precompiled_events", catalog.precompiled_count);
    hs_json_set_count(facts, "rundown_events", catalog.rundown_count);
    hs_json_set_count(facts, "stubs", outcome.stubs);
    hs_json_set_count(facts, "without_assembly", outcome.without_assembly);
    json_object_set_new(facts, "assemblies", describe_assemblies(&reading->profile));
    return true;
}

const hs_reader hs_nettrace_reader = {
    .name = "nettrace",
    .title = "a .NET trace",
    .runtime = &hs_coreclr_runtime,
    .recognise = hs_nettrace_recognise,
    .read = read_trace,
    .describe = describe_trace,
    .describes_entries = true,
    .is_tied_to_build = true,
};
