/* A simpleperf recording as a profile: the app's methods that its samples fell in. */
#include "engine/build.h"
#include "runtimes/android/build.h"
#include "runtimes/android/perf/facts.h"
#include "runtimes/android/perf/findings.h"

#define NANOSECONDS_IN_MILLISECOND 1000000

enum { MOST_NAMES_LISTED = 5 };

/* A recording with its samples credited to the app's methods. */
typedef struct crediting {
    hs_reading *reading;
    hs_arena *arena;
    const hs_settings *settings;
    hs_android_build *android;
    hs_perf_replay *replay;
    uint32_t event;
    hs_perf_ties ties;
    hs_perf_tally tally;
} crediting;

/* Samples of different events do not add up, so one event stands for work: the first clock or
 * counter, else the first tracepoint. A thread that goes to sleep does no work. */
static bool *choose_events(uint32_t *first, hs_arena *arena, const hs_perf_recording *recording)
{
    const hs_perf_event *events = recording->events.items;
    *first = 0;
    for (uint32_t i = 1; i < recording->events.count; i++)
        if (events[*first].is_off_cpu ||
            (events[*first].type == HS_PERF_TRACEPOINT && events[i].type != HS_PERF_TRACEPOINT))
            *first = i;
    /* One event is listed several times if it was set up differently for some cores. */
    bool *chosen = HS_NEW(arena, bool, recording->events.count);
    for (size_t i = 0; i < recording->events.count; i++)
        chosen[i] = !events[i].is_off_cpu && events[i].type == events[*first].type &&
                    events[i].config == events[*first].config;
    return chosen;
}

static bool has_field(const crediting *job, uint64_t field)
{
    return job->replay->recording->events.items[job->event].sample_fields & field;
}

static const hs_perf_hits *hits_of(const crediting *job, size_t account)
{
    const hs_perf_credit *credit = &job->tally.credits[account];
    return strcmp(job->settings->credit, "stack") == 0 ? &credit->stack : &credit->top;
}

static bool check_java_frames(const crediting *job, hs_error *error)
{
    const char *path = job->reading->file->path;
    if (job->tally.java_sample_count == 0) {
        hs_error_set(error, HS_BAD_INPUT, "%s has no Java frames: %s", path,
                     hs_perf_explain_no_java(job->replay, &job->tally, job->event));
        return hs_hint(error, "record a debuggable or profileable app on Android 9 or later, with "
                              "`simpleperf record --app PACKAGE -g`");
    }
    for (size_t i = 0; i < job->ties.all.count; i++)
        if (job->tally.credits[i].stack.count)
            return true;
    hs_text package = hs_perf_meta(job->replay->recording, "app_package_name");
    hs_error_set(error, HS_BAD_INPUT, "%s has Java frames, but none is a method of %s", path,
                 job->android->app.dexes.items[0].source->file.path);
    if (package.size)
        hs_error_set_detail(error, "it is a recording of %.*s", HS_SHOW(package));
    return hs_hint(error, "give the app that was recorded as --app");
}

/* A recording of another build can be matched by name, unless the names are minified: those change
 * with each build. */
static bool check_build(const crediting *job, hs_error *error)
{
    const hs_perf_ties *ties = &job->ties;
    const char *path = job->reading->file->path;
    const char *signs = hs_perf_explain_misfits(job->arena, ties, &job->android->app);
    bool barely_fits = (ties->compared_count - ties->missing_count) * 10 < ties->compared_count;
    if (!signs || job->settings->force || !(job->android->symbols.mapping || barely_fits)) {
        hs_perf_warn_of_misfits(job->arena, path, ties, &job->android->app);
        return true;
    }
    job->reading->is_of_another_build = true;
    hs_error_set(error, HS_BAD_INPUT, "%s was recorded on another build, %s", path,
                 barely_fits ? "with few names in common"
                             : "where short names can mean other methods");
    hs_error_set_detail(error, "%s", signs);
    return hs_hint(error, "record it again on this build, or convert it to text with the app and "
                          "mapping that it came from; --force ties it by name");
}

static void warn_of_ambiguity(const crediting *job, bool credits_all)
{
    hs_buffer names = {job->arena};
    uint64_t name_count = 0, sample_count = 0;
    for (size_t i = 0; i < job->ties.all.count; i++) {
        const hs_perf_tie *tie = &job->ties.all.items[i];
        if (tie->by != HS_PERF_AMBIGUOUS || hits_of(job, i)->count == 0)
            continue;
        if (name_count++ < MOST_NAMES_LISTED)
            hs_buffer_format(&names, "%s%.*s", names.size ? ", " : "", HS_SHOW(tie->name));
        sample_count += hits_of(job, i)->count;
    }
    if (name_count == 0)
        return;
    hs_warn("%s: %s with %s %s ambiguous between overloads, %s: %.*s%s", job->reading->file->path,
            hs_format_noun(job->arena, name_count, "name"),
            hs_format_noun(job->arena, sample_count, "sample"), name_count == 1 ? "is" : "are",
            credits_all ? "and credited to all" : "and left out (--ambiguous all keeps them)",
            HS_SHOW(names),
            name_count > MOST_NAMES_LISTED ? ", ... (see `perf report --app`)" : "");
}

static uint8_t flags_of(const crediting *job, const hs_perf_hits *hits)
{
    uint64_t window = (uint64_t)job->settings->startup_window * NANOSECONDS_IN_MILLISECOND;
    uint64_t start = job->replay->first_time;
    if (!has_field(job, HS_PERF_HAS_TIME))
        return HS_HOT;
    return HS_HOT | (hits->first_time - start < window ? HS_STARTUP : 0) |
           (hits->last_time - start >= window ? HS_POST_STARTUP : 0);
}

static void add_hot_methods(const crediting *job, bool credits_ambiguous)
{
    const hs_perf_tie *ties = job->ties.all.items;
    uint64_t *counts = HS_NEW(job->arena, uint64_t, job->ties.all.count);
    for (size_t i = 0; i < job->ties.all.count; i++)
        if (credits_ambiguous || ties[i].by != HS_PERF_AMBIGUOUS)
            counts[i] = hits_of(job, i)->count;
    uint64_t cutoff =
        hs_counts_cutoff(counts, job->ties.all.count, hs_settings_hotness(job->settings));
    hs_texts names = {0};
    for (size_t i = 0; i < job->ties.all.count; i++) {
        for (size_t at = 0; counts[i] && counts[i] >= cutoff && at < ties[i].methods.count; at++) {
            hs_symbols_name_method(&names, &job->android->symbols, ties[i].methods.items[at]);
            for (size_t name = 0; name < names.count; name++)
                hs_profile_add(&job->reading->profile,
                               (hs_entry){names.items[name], .kind = HS_METHOD,
                                          .flags = flags_of(job, hits_of(job, i))});
        }
    }
    hs_profile_seal(&job->reading->profile);
}

static bool read_recording(hs_reading *reading, hs_error *error)
{
    const char *path = reading->file->path;
    hs_arena *arena = reading->profile.arena;
    crediting job = {reading, arena, reading->build->settings, hs_android_build_of(reading->build)};
    if (!hs_perf_replay_open(&job.replay, arena, reading->file, error))
        return hs_fail_in(error, "%s", path);
    if (!hs_android_require_app(reading, "is a simpleperf recording, whose frames lack signatures",
                                error))
        return false;
    job.ties = hs_perf_ties_make(arena, job.replay, &job.android->app);
    const bool *events = choose_events(&job.event, arena, job.replay->recording);
    if (!hs_perf_java_tally(&job.tally, arena, job.replay, &job.ties.accounts, events, error))
        return hs_fail_in(error, "%s", path);
    if (!check_java_frames(&job, error) || !check_build(&job, error))
        return false;

    bool credits_ambiguous = strcmp(job.settings->ambiguous, "all") == 0;
    add_hot_methods(&job, credits_ambiguous);
    if (!hs_build_check_names(reading->build, &reading->profile, "the app", error))
        return hs_fail_in(error, "%s", path);
    reading->foreign.methods = job.ties.missing_count;
    warn_of_ambiguity(&job, credits_ambiguous);
    if (reading->profile.entries.count == 0)
        hs_warn("%s: the app's methods are on its stacks, but none is hot; try --credit stack, or "
                "a lower --min-samples",
                path);
    if (!has_field(&job, HS_PERF_HAS_CHAIN))
        hs_warn("%s has no call chains, so it lacks all interpreted methods; record with -g", path);
    hs_perf_note_losses(arena, job.replay);
    return true;
}

const hs_reader hs_perf_reader = {
    .name = "simpleperf",
    .title = "a simpleperf recording",
    .runtime = &hs_android_runtime,
    .is_tied_to_build = true,
    .has_counts = true,
    .recognise = hs_perf_recognise,
    .read = read_recording,
    .describe = hs_perf_describe,
    .needs_app = true,
};
