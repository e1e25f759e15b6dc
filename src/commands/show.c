#include "commands/show.h"

#include "engine/build.h"
#include "engine/groups.h"
#include "engine/inputs.h"
#include "engine/readers.h"
#include "runtimes/android/splits.h"

enum { MOST_GROUPS = 10 };

static void describe_size(json_t *facts, hs_profile_size size)
{
    hs_json_set_count(facts, "methods", size.methods);
    hs_json_set_count(facts, "hot_methods", size.hot_methods);
    hs_json_set_count(facts, "classes", size.classes);
    if (size.caches)
        hs_json_set_count(facts, "inline_caches", size.caches);
}

static void describe_profile(json_t *facts, const hs_profile *profile, const hs_build *build)
{
    size_t startup = 0, absent = 0, unchecked = 0;
    for (size_t i = 0; i < profile->entries.count; i++) {
        startup += (profile->entries.items[i].flags & HS_STARTUP) != 0;
        absent += !hs_entry_is_in_build(&profile->entries.items[i]);
        unchecked += profile->entries.items[i].presence == HS_UNCHECKED;
    }
    describe_size(facts, hs_profile_measure(profile));
    if (startup)
        hs_json_set_count(facts, "startup_methods", startup);
    if (build->apps.count)
        hs_json_set_count(facts, "not_in_app", absent);
    if (build->is_library)
        hs_json_set_count(facts, "synthetic", unchecked);
    hs_groups packages = hs_groups_count(build->arena, profile, build->runtime, MOST_GROUPS);
    json_object_set_new(facts, "packages", hs_groups_to_json(&packages));
}

/* The reader's own description has shown the file to be sound, so a failure here says only that
 * its names cannot be told with this app, or with none. */
static bool describe_names(json_t *facts, const hs_reader *reader, const hs_reading *described,
                           hs_error *error)
{
    hs_build *build = described->build;
    hs_inputs inputs;
    bool can_name = build->apps.count || !reader->needs_app;
    if (can_name && hs_inputs_read_file(&inputs, build, described->file, error)) {
        describe_profile(facts, &inputs.profile, build);
        return true;
    }
    if (can_name && !reader->describe)
        return false;
    if (can_name)
        hs_note("%s", error->message);
    if (described->profile.entries.count)
        describe_profile(facts, &described->profile, build);
    else if (described->held.methods || described->held.classes)
        describe_size(facts, described->held);
    return true;
}

bool hs_show(json_t **out, hs_arena *arena, const hs_settings *settings, const char *path,
             hs_error *error)
{
    hs_settings lenient = *settings;
    hs_file file;
    hs_build build;
    lenient.force = true;
    if (!hs_android_read_file_or_splits(&file, arena, path, error) ||
        !hs_build_open_for(&build, arena, &lenient, &file, error))
        return false;
    if (file.bytes.size == 0)
        return hs_fail(error, HS_BAD_INPUT, "%s is empty", path);
    const hs_reader *reader = hs_reader_of(file.bytes);
    bool is_app = build.apps.count && !settings->apps.count;
    json_t *facts = *out = hs_json_own(arena, json_pack("{si}", "schema", 1));
    json_object_set_new(facts, "format", json_string(is_app ? "app" : reader->name));
    json_object_set_new(facts, "kind",
                        is_app
                            ? json_sprintf("%s for %s", build.is_library ? "a library" : "an app",
                                           build.runtime->title)
                            : json_string(reader->title));
    if (is_app)
        json_object_set_new(facts, "app", hs_build_describe(&build));
    if (is_app && !reader->reads_apps)
        return true;

    hs_reading reading = {&file, &build, .profile.arena = arena};
    if ((reader->runtime && !hs_build_set_runtime(&build, reader->runtime, path, error)) ||
        (reader->describe && !reader->describe(facts, &reading, error)))
        return false;
    if (!reader->runtime)
        return reader->describe || reader->read(&reading, error);
    if (json_is_null(json_object_get(facts, "profile_entry")) ||
        json_is_null(json_object_get(facts, "process")))
        return true;
    if (reader->describes_entries) {
        hs_build_bind(&reading.profile, &build);
        describe_profile(facts, &reading.profile, &build);
        return true;
    }
    return describe_names(facts, reader, &reading, error);
}
