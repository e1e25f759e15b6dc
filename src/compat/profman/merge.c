/* The merge. It holds one lock at a time, so it cannot deadlock: first each input's while that is
 * read, then the reference's until it is saved. Union is associative, which lets runs of inputs be
 * united side by side and still gives the order of a merge one by one. */
#include "base/cursor.h"
#include "base/path.h"
#include "base/task.h"
#include "compat/profman/files.h"
#include "formats/art/losses.h"

typedef enum outcome {
    MERGED,
    COMPILE,
    SMALL_DELTA,
    BAD_PROFILE,
    IO_FAILURE,
    CANNOT_LOCK,
    OTHER_VERSION,
    ALL_EMPTY,
} outcome;

enum { MOST_RUNS = 32, LEAST_RUN = 4, MOST_CONTAINED = 100 };
enum { DEX_CHECKSUM_OFFSET = 8, DEX_SIZE_OFFSET = 32 };

/* The dex files of --apk. With none, every entry is kept. */
typedef HS_LIST(hs_art_dex) dex_keys;

/* Some files in a row, and their union. It has all that one thread may touch. */
typedef struct run {
    const hs_profman *job;
    const dex_keys *wanted;
    size_t first, end;
    hs_art_profile united;
    hs_strings origins;     /* by entry: the file that brought it */
    hs_text dropped_key;    /* the first that --apk filtered out */
    size_t lossy_count;     /* the files that hold what a merge does not take */
    const char *lossy_path; /* the first of them, and what that is */
    hs_art_losses losses;
    outcome failure; /* MERGED if there is none */
    hs_error error;
} run;

static void add_key(dex_keys *keys, hs_arena *arena, const char *location, uint32_t number,
                    uint32_t checksum)
{
    const char *key = hs_path_name(location);
    key = number > 1 ? hs_format(arena, "%s!classes%u.dex", key, number) : key;
    HS_PUSH(arena, keys, (hs_art_dex){hs_text_of(key), checksum});
}

/* In a container, each header is followed by the next at the size that it states. */
static void add_bare_keys(dex_keys *keys, hs_arena *arena, const hs_dex_source *source)
{
    hs_bytes rest = source->file.bytes;
    for (uint32_t number = 1; number <= MOST_CONTAINED && hs_dex_recognise(rest); number++) {
        hs_cursor checksum = hs_cursor_at(rest, DEX_CHECKSUM_OFFSET);
        hs_cursor size = hs_cursor_at(rest, DEX_SIZE_OFFSET);
        add_key(keys, arena, source->location, number, hs_cursor_u32(&checksum));
        rest = hs_text_from(rest, hs_cursor_u32(&size));
    }
}

/* A checksum is in the zip directory, so nothing is inflated. */
static bool list_keys(dex_keys *out, const hs_profman *job, hs_error *error)
{
    for (size_t apk = 0; apk < job->apks.count; apk++) {
        hs_dex_sources sources = {0};
        if (!hs_profman_list_apk(&sources, job, apk, error))
            return false;
        for (uint32_t i = 0; i < sources.count; i++) {
            const hs_dex_source *source = &sources.items[i];
            if (source->zip)
                add_key(out, job->arena, source->location, i + 1, source->entry.crc);
            else
                add_bare_keys(out, job->arena, source);
        }
        /* A lone classes.dex may be a container, whose dex files count on from its checksum. */
        for (uint32_t i = 1; sources.count == 1 && sources.items->zip && i < MOST_CONTAINED; i++)
            add_key(out, job->arena, sources.items->location, i + 1, sources.items->entry.crc + i);
    }
    return true;
}

static bool is_wanted(void *context, const hs_art_dex *entry)
{
    run *reading = context;
    const dex_keys *wanted = reading->wanted;
    for (size_t i = 0; i < wanted->count; i++)
        if (wanted->items[i].checksum == entry->checksum &&
            hs_text_equal(wanted->items[i].key, hs_art_key_without_annotation(entry->key)))
            return true;
    if (wanted->count && !reading->dropped_key.size)
        reading->dropped_key = hs_text_copy(reading->united.arena, entry->key);
    return wanted->count == 0;
}

static outcome load(hs_art_profile *out, hs_arena *arena, run *reading, const hs_file *file)
{
    hs_art_version version = reading->united.version;
    hs_art_read_options options = {.keep = is_wanted, .context = reading};
    if (!hs_profman_load(out, arena, reading->job, file, version, &options, &reading->error))
        return BAD_PROFILE;
    return hs_profman_require_version(out, version, file->path, &reading->error) ? MERGED
                                                                                 : OTHER_VERSION;
}

static bool fail_to_unite(hs_error *error, const char *path)
{
    hs_error_set_place(error, "cannot merge %s", path);
    return hs_hint(error, "with --apk, only the entries of that build are merged");
}

static outcome add_input(run *reading, hs_arena *scratch, const hs_handle *input)
{
    hs_file file;
    hs_art_profile profile;
    if (!hs_handle_read(&file, scratch, input, HS_AWAIT_SHARED, &reading->error))
        return CANNOT_LOCK;
    /* A file that cannot be opened outranks a bad one before it, so the rest are still opened. */
    if (reading->failure != MERGED)
        return reading->failure;
    outcome loaded = load(&profile, scratch, reading, &file);
    if (loaded != MERGED && (reading->job->is_forced || reading->job->is_forced_if_changed)) {
        hs_warn("%s; it is left out", reading->error.message);
        return MERGED;
    }
    if (loaded != MERGED)
        return loaded;
    hs_art_losses losses = hs_art_losses_of(&profile, false);
    if ((losses.no_preload || losses.unknown.count) && reading->lossy_count++ == 0) {
        reading->lossy_path = input->path;
        reading->losses = losses;
    }
    bool is_united = hs_art_unite(&reading->united, &profile, &reading->error) ||
                     fail_to_unite(&reading->error, input->path);
    while (reading->origins.count < reading->united.dexes.count)
        HS_PUSH(reading->united.arena, &reading->origins, input->path);
    return is_united ? MERGED : BAD_PROFILE;
}

static void read_run(void *runs, size_t index)
{
    run *reading = (run *)runs + index;
    for (size_t i = reading->first; i < reading->end && reading->failure != CANNOT_LOCK; i++) {
        hs_arena *scratch = hs_arena_new();
        reading->failure = add_input(reading, scratch, &reading->job->profiles.items[i]);
        hs_arena_free(scratch);
    }
    hs_art_settle(&reading->united);
}

/* The entries are added first, to tell which file a clash came from. */
static bool add_run(hs_art_profile *into, const run *read, hs_error *error)
{
    for (uint32_t i = 0, position; i < read->united.dexes.count; i++)
        if (!hs_art_add_dex(&position, into, &read->united.dexes.items[i], error))
            return fail_to_unite(error, read->origins.items[i]);
    return hs_art_unite(into, &read->united, error);
}

static outcome decide(const hs_profman *job, hs_profile_size before, hs_profile_size after)
{
    hs_verdict_input numbers = {.has_reference = true, .is_forced = job->is_forced};
    numbers.changes[HS_METHOD] =
        (hs_change){before.hot_methods, after.hot_methods - before.hot_methods};
    numbers.changes[HS_CLASS] = (hs_change){before.classes, after.classes - before.classes};
    if (!job->is_forced_if_changed) {
        numbers.thresholds[HS_METHOD] =
            (hs_threshold){HS_MIN_NEW_METHODS, job->percents[HS_METHOD]};
        numbers.thresholds[HS_CLASS] = (hs_threshold){HS_MIN_NEW_CLASSES, job->percents[HS_CLASS]};
    }
    hs_reason reason = hs_verdict_decide(&numbers);
    if (hs_reason_compiles(reason))
        return reason == HS_REASON_FORCED ? MERGED : COMPILE;
    return reason == HS_REASON_EMPTY ? ALL_EMPTY : SMALL_DELTA;
}

static void warn_of_lossy_inputs(hs_arena *arena, const run *runs, size_t run_count)
{
    size_t count = 0;
    for (size_t i = 0; i < run_count; count += runs[i++].lossy_count)
        if (count == 0)
            hs_art_warn_of_losses(arena, runs[i].losses, runs[i].lossy_path);
    if (count > 1)
        hs_warn("the same goes for %s", hs_format_noun(arena, count - 1, "more input"));
}

static int finish(run *reference, const run *runs, size_t run_count)
{
    const hs_profman *job = reference->job;
    hs_error *error = &reference->error;
    hs_art_profile merged;
    hs_file file;
    if (!hs_handle_read(&file, job->arena, &job->reference, HS_AWAIT_SOLE, error))
        return hs_profman_fail(CANNOT_LOCK, error);
    if (!hs_profman_check_replaceable(job->arena, &file, error) ||
        load(&merged, job->arena, reference, &file) != MERGED)
        return hs_profman_fail(BAD_PROFILE, error);

    hs_profile_size before = hs_art_measure(&merged);
    hs_text dropped_key = reference->dropped_key;
    for (size_t i = 0; i < run_count; i++) {
        if (!add_run(&merged, &runs[i], error))
            return hs_profman_fail(BAD_PROFILE, error);
        if (runs[i].failure != MERGED)
            return hs_profman_fail((int)runs[i].failure, &runs[i].error);
        dropped_key = dropped_key.size ? dropped_key : runs[i].dropped_key;
    }
    hs_art_settle(&merged);
    if (dropped_key.size)
        hs_warn("%s entries are left out, since no --apk has their name and checksum; one is %.*s",
                merged.dexes.count ? "some" : "all", HS_SHOW(dropped_key));

    outcome verdict = decide(job, before, hs_art_measure(&merged));
    if (verdict > COMPILE)
        return (int)verdict;
    if (!hs_profman_save(job, &job->reference, &merged, error))
        return hs_profman_fail(IO_FAILURE, error);
    hs_art_warn_of_losses(job->arena, hs_art_losses_of(&merged, true), job->reference.path);
    warn_of_lossy_inputs(job->arena, runs, run_count);
    return (int)verdict;
}

int hs_profman_merge(const hs_profman *job)
{
    hs_art_version version = job->merges_boot ? HS_ART_016 : HS_ART_015;
    dex_keys wanted = {0};
    run reference = {job, &wanted, .united = hs_art_profile_new(job->arena, version)};
    if (!list_keys(&wanted, job, &reference.error))
        return hs_profman_fail(IO_FAILURE, &reference.error);

    size_t count = job->profiles.count;
    size_t run_count = HS_MIN((count + LEAST_RUN - 1) / LEAST_RUN, MOST_RUNS);
    run *runs = HS_NEW(job->arena, run, run_count);
    for (size_t i = 0; i < run_count; i++)
        runs[i] = (run){job, &wanted, count * i / run_count, count * (i + 1) / run_count,
                        hs_art_profile_new(hs_arena_child(job->arena), version)};
    hs_task_parallel(run_count, read_run, runs);
    for (size_t i = 0; i < run_count; i++)
        if (runs[i].failure == CANNOT_LOCK)
            return hs_profman_fail(CANNOT_LOCK, &runs[i].error);
    return finish(&reference, runs, run_count);
}
