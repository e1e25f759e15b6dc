/* A log as a fresh profile. */
#include "runtimes/mono/log_facts.h"
#include "runtimes/mono/mono.h"

/* The least counts that make a method hot. Each is 0 where it does not apply. */
typedef struct cutoffs {
    uint64_t calls, samples;
} cutoffs;

/* A target may get logs of calls and logs of samples, so each log goes by the counts that it has.
 */
static bool find_cutoffs(cutoffs *out, const hs_log_catalog *catalog, const hs_log_methods *methods,
                         const hs_settings *settings, hs_error *error)
{
    bool wants_samples = settings->min_samples || settings->sample_coverage < 100;
    *out = (cutoffs){catalog->counts[HS_LOG_ENTER] ? settings->min_calls : 0};
    if (wants_samples && catalog->counts[HS_LOG_SAMPLE]) {
        uint64_t *samples = HS_NEW(catalog->arena, uint64_t, methods->count);
        for (size_t i = 0; i < methods->count; i++)
            samples[i] = methods->items[i].samples;
        uint64_t cutoff = hs_counts_cutoff(samples, methods->count, hs_settings_hotness(settings));
        out->samples = HS_MAX(cutoff, 1);
    }
    if (out->calls || out->samples || !(settings->min_calls || wants_samples))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s has no %s to choose the hot methods by",
                 catalog->decoder.log.file->path,
                 !wants_samples        ? "calls"
                 : settings->min_calls ? "calls or samples"
                                       : "samples");
    return hs_hint(error, "record it with --profile=log:%s, or leave out %s",
                   settings->min_calls ? "calls" : "sample",
                   settings->min_calls ? "--min-calls" : "--min-samples and --sample-coverage");
}

/* Only the JIT adds the code that reports calls, so a call proves as much as a code address. */
static bool was_compiled(const hs_log_method *method)
{
    return method->code || method->calls;
}

static bool is_hot(const hs_log_method *method, cutoffs least)
{
    if (!least.calls && !least.samples)
        return was_compiled(method);
    return (least.calls && method->calls >= least.calls) ||
           (least.samples && method->samples >= least.samples);
}

static hs_resolver *start_resolver(hs_reading *reading, const hs_log_catalog *catalog)
{
    hs_resolver *resolver =
        hs_resolver_new(&reading->profile, hs_dotnet_assemblies_of(reading->build));
    for (size_t i = 0; i < catalog->classes.all.count; i++) {
        const hs_log_class *loaded = catalog->classes.all.items[i].item;
        if (loaded->image && loaded->image->assembly.size)
            hs_resolver_learn(resolver, loaded->image->assembly, loaded->name);
    }
    return resolver;
}

static void add_hot(hs_reading *reading, const hs_log_catalog *catalog,
                    const hs_log_methods *methods, cutoffs least)
{
    hs_resolver *resolver = start_resolver(reading, catalog);
    size_t unknown = 0, ambiguous = 0;
    hs_text first_unknown = {0};
    for (size_t i = 0; i < methods->count; i++) {
        const hs_log_method *method = &methods->items[i];
        if (!is_hot(method, least))
            continue;
        hs_resolution outcome = hs_resolver_add(resolver, method->name);
        ambiguous += outcome == HS_RESOLVED_SEVERAL;
        if ((outcome == HS_UNRESOLVED_UNKNOWN || outcome == HS_UNRESOLVED_MALFORMED) && !unknown++)
            first_unknown = method->name;
    }
    hs_profile_seal(&reading->profile);
    if (unknown)
        hs_warn("%s: left out %s whose assembly neither the log nor the app tells, such as %.*s",
                reading->file->path, hs_format_noun(catalog->arena, unknown, "method"),
                HS_SHOW(first_unknown));
    if (ambiguous)
        hs_note("%s: kept every method that fits, for %s with more than one", reading->file->path,
                hs_format_noun(catalog->arena, ambiguous, "name"));
}

static void warn_if_none_is_hot(const hs_log_catalog *catalog, const hs_log_methods *methods,
                                cutoffs least)
{
    const char *path = catalog->decoder.log.file->path;
    size_t compiled = 0;
    for (size_t i = 0; i < methods->count; i++) {
        if (is_hot(&methods->items[i], least))
            return;
        compiled += was_compiled(&methods->items[i]);
    }
    if (compiled)
        hs_warn("%s: none of its %s is hot; try a lower --min-calls or --min-samples", path,
                hs_format_noun(catalog->arena, compiled, "compiled method"));
    else
        hs_warn("%s: the JIT compiled no method; record without AOT code (mono -O=-aot)", path);
}

static bool read_log(hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_log_catalog catalog;
    cutoffs least;
    if (!hs_log_catalog_read(&catalog, arena, reading->file, error))
        return false;
    hs_mlpd_warn_if_unfinished(&catalog);
    hs_log_methods methods = hs_log_methods_by_name(arena, &catalog.methods);
    if (!find_cutoffs(&least, &catalog, &methods, reading->build->settings, error))
        return false;
    add_hot(reading, &catalog, &methods, least);
    warn_if_none_is_hot(&catalog, &methods, least);
    return true;
}

static bool describe_log(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_log_catalog catalog;
    if (!hs_log_catalog_read(&catalog, reading->profile.arena, reading->file, error))
        return false;
    hs_mlpd_describe(facts, &catalog);
    hs_json_set_count(facts, "compiled_methods", hs_log_compiled_count(&catalog));
    hs_json_set_count(facts, "calls", catalog.counts[HS_LOG_ENTER]);
    hs_json_set_count(facts, "samples", catalog.counts[HS_LOG_SAMPLE]);
    hs_json_set_count(facts, "allocations", catalog.counts[HS_LOG_ALLOCATION]);
    json_object_set_new(facts, "images", hs_mlpd_images(&catalog));
    return true;
}

const hs_reader hs_mlpd_reader = {
    .name = "mlpd",
    .title = "a Mono profiler log",
    .runtime = &hs_mono_runtime,
    .has_counts = true,
    .recognise = hs_log_recognise,
    .read = read_log,
    .describe = describe_log,
};
