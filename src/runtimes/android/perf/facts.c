#include "runtimes/android/perf/facts.h"

#include "formats/perf/java_names.h"

static void set_text(json_t *facts, const char *key, hs_text value)
{
    if (value.size)
        json_object_set_new(facts, key, hs_json_text(value));
}

static json_t *list_events(const hs_perf_replay *replay)
{
    json_t *events = json_array();
    for (size_t i = 0; i < replay->recording->events.count; i++) {
        json_t *event = json_object();
        json_object_set_new(event, "name", hs_json_string(replay->recording->events.items[i].name));
        hs_json_set_count(event, "samples", replay->sample_counts[i]);
        json_array_append_new(events, event);
    }
    return events;
}

bool hs_perf_describe(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_perf_replay *replay;
    if (!hs_perf_replay_open(&replay, arena, reading->file, error))
        return hs_fail_in(error, "%s", reading->file->path);
    while (hs_perf_replay_next(replay))
        continue;
    if (!hs_perf_replay_check(replay, error))
        return hs_fail_in(error, "%s", reading->file->path);

    const hs_perf_recording *recording = replay->recording;
    uint64_t duration = replay->last_time - HS_MIN(replay->first_time, replay->last_time);
    set_text(facts, "package", hs_perf_meta(recording, "app_package_name"));
    set_text(facts, "device", hs_perf_meta(recording, "product_props"));
    set_text(facts, "android_version", hs_perf_meta(recording, "android_version"));
    set_text(facts, "arch", hs_perf_feature_text(recording, HS_PERF_ARCH));
    set_text(facts, "simpleperf_version", hs_perf_meta(recording, "simpleperf_version"));
    hs_json_set_count(facts, "duration_ms", duration / 1000000);
    hs_json_set_count(facts, "lost_records", replay->lost_count);
    hs_json_set_count(facts, "symbols", replay->files.symbol_count);
    hs_json_set_count(facts, "java_names",
                      hs_perf_java_names_make(arena, &replay->files, NULL).accounts.count);
    json_object_set_new(facts, "events", list_events(replay));
    return true;
}
