#include "engine/build.h"

#include "base/lines.h"
#include "base/task.h"
#include "engine/app_folder.h"
#include "engine/registry.h"
#include "store/record.h"

/* "a, b, or c" */
static const char *list_choices(hs_arena *arena, const hs_strings *choices)
{
    hs_buffer list = {arena};
    for (size_t i = 0; i < choices->count; i++)
        hs_buffer_format(&list, "%s%s%s", i ? ", " : "", i && i + 1 == choices->count ? "or " : "",
                         choices->items[i]);
    return hs_buffer_finish(&list);
}

static const char *list_app_titles(hs_arena *arena)
{
    hs_strings titles = {0};
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->app_title)
            HS_PUSH(arena, &titles, hs_runtimes[i]->app_title);
    return list_choices(arena, &titles);
}

static bool add_app(hs_build *build, const hs_file *file, hs_error *error)
{
    const hs_runtime *runtime = hs_runtime_of_app(file->bytes);
    if (!runtime) {
        if (!hs_file_refuse_recoded(file, error))
            return false;
        hs_error_set(error, HS_BAD_INPUT, "%s is %s", file->path,
                     file->bytes.size ? "not an app" : "empty");
        return hs_hint(error, "--app takes %s", list_app_titles(build->arena));
    }
    if (build->runtime && build->runtime != runtime)
        return hs_fail(error, HS_BAD_INPUT, "%s is code for %s, but %s is for %s", file->path,
                       runtime->title, build->apps.items[0].path, build->runtime->title);
    build->runtime = runtime;
    HS_PUSH(build->arena, &build->apps, *file);
    return true;
}

static bool add_path(hs_build *build, const char *path, hs_error *error)
{
    hs_strings paths = {0};
    if (hs_file_kind_of(path) != HS_FILE_FOLDER)
        HS_PUSH(build->arena, &paths, path);
    else if (!hs_app_folder_list(&paths, build->arena, path, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        hs_file file;
        if (!hs_file_read(&file, build->arena, paths.items[i], error) ||
            !add_app(build, &file, error))
            return false;
    }
    return true;
}

static bool refuse_mapping(hs_arena *arena, hs_error *error)
{
    hs_buffer titles = {arena};
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->takes_mapping)
            hs_buffer_format(&titles, "%s%s", titles.size ? " or " : "", hs_runtimes[i]->title);
    hs_error_set(error, HS_USAGE, "--mapping needs the %.*s app that it was written with",
                 HS_SHOW(titles));
    return hs_hint(error, "give that with --app");
}

/* An empty mapping is only a warning, since Soong writes one for an app that is not minified. */
static bool read_mapping(hs_build *build, hs_error *error)
{
    if (!hs_file_read(&build->mapping, build->arena, build->settings->mapping, error))
        return false;
    if (build->mapping.bytes.size == 0)
        hs_warn("the mapping %s is empty, so the app's names are taken for source names",
                build->mapping.path);
    return true;
}

static bool open_runtime(hs_build *build, hs_error *error)
{
    const char *name = build->settings->runtime;
    const hs_runtime *named = name ? hs_runtime_named(name) : NULL;
    if (name && !named) {
        hs_strings names = {0};
        for (size_t i = 0; hs_runtimes[i]; i++)
            HS_PUSH(build->arena, &names, hs_runtimes[i]->name);
        return hs_fail(error, HS_USAGE, "there is no runtime `%s`", name) ||
               hs_hint(error, "--runtime takes %s", list_choices(build->arena, &names));
    }
    if (build->runtime && (!named || named == build->runtime) &&
        !build->runtime->open(build, error))
        return false;
    return !named || hs_build_set_runtime(build, named, "--runtime", error);
}

static bool open_with(hs_build *out, hs_arena *arena, const hs_settings *settings,
                      const hs_file *own_app, hs_error *error)
{
    *out = (hs_build){arena, settings};
    bool is_folder = own_app && hs_file_kind_of(own_app->path) == HS_FILE_FOLDER;
    if (own_app &&
        !(is_folder ? add_path(out, own_app->path, error) : add_app(out, own_app, error)))
        return false;
    for (size_t i = 0; i < settings->apps.count; i++)
        if (!add_path(out, settings->apps.items[i], error))
            return false;
    if (settings->mapping && !(out->runtime && out->runtime->takes_mapping))
        return refuse_mapping(arena, error);
    if (settings->dex_locations.count > out->apps.count && out->apps.count)
        return hs_fail(error, HS_USAGE, "there are more --dex-location than --app");
    return (!settings->mapping || read_mapping(out, error)) && open_runtime(out, error);
}

bool hs_build_open(hs_build *out, hs_arena *arena, const hs_settings *settings, hs_error *error)
{
    return open_with(out, arena, settings, NULL, error);
}

bool hs_build_is_app(hs_arena *arena, const hs_file *file)
{
    const hs_runtime *runtime = hs_runtime_of_app(file->bytes);
    return runtime && (!runtime->has_code || runtime->has_code(arena, file));
}

bool hs_build_open_for(hs_build *out, hs_arena *arena, const hs_settings *settings,
                       const hs_file *file, hs_error *error)
{
    bool is_own_app = settings->apps.count == 0 && hs_build_is_app(arena, file);
    return open_with(out, arena, settings, is_own_app ? file : NULL, error);
}

static void list_apps(hs_strings *out, hs_arena *arena, const hs_strings *given,
                      const hs_build *opened)
{
    for (size_t i = 0; i < given->count; i++)
        HS_PUSH(arena, out, given->items[i]);
    for (size_t i = 0; opened && i < opened->apps.count; i++)
        HS_PUSH(arena, out, opened->apps.items[i].path);
}

hs_strings hs_build_list_files(const hs_build *build)
{
    const hs_settings *settings = build->settings;
    const char *single[] = {settings->config, settings->mapping, settings->old_mapping};
    hs_strings files = {0};
    for (size_t i = 0; i < HS_COUNT(single); i++)
        if (single[i])
            HS_PUSH(build->arena, &files, single[i]);
    list_apps(&files, build->arena, &settings->apps, build);
    list_apps(&files, build->arena, &settings->old_apps, build->old);
    return files;
}

static bool takes_same_apps(const hs_runtime *a, const hs_runtime *b)
{
    return a->recognise_app == b->recognise_app;
}

bool hs_build_can_take(const hs_build *build, const hs_runtime *runtime)
{
    return !build->runtime || build->runtime == runtime ||
           (!build->runtime_cause && takes_same_apps(build->runtime, runtime));
}

bool hs_build_set_runtime(hs_build *build, const hs_runtime *runtime, const char *cause,
                          hs_error *error)
{
    if (!hs_build_can_take(build, runtime)) {
        bool is_by_apps = build->apps.count && !takes_same_apps(build->runtime, runtime);
        hs_error_set(error, HS_BAD_INPUT, "%s is for %s, but %s is for %s", cause, runtime->title,
                     is_by_apps ? build->apps.items[0].path : build->runtime_cause,
                     build->runtime->title);
        return hs_hint(error, "give each runtime a target of its own");
    }
    if (!build->runtime_cause)
        build->runtime_cause = hs_format(build->arena, "%s", cause);
    if (build->runtime == runtime)
        return true;
    build->runtime = runtime;
    build->outline = HS_TEXT("");
    return runtime->open(build, error);
}

bool hs_build_use_default_runtime(hs_build *build, hs_error *error)
{
    return build->runtime || hs_build_set_runtime(build, hs_runtimes[0], "the default", error);
}

void hs_build_bind(hs_profile *profile, hs_build *build)
{
    if (build->apps.count)
        build->runtime->bind(profile, build);
}

bool hs_build_can_measure(const hs_build *build)
{
    return build->apps.count && build->runtime->measure && !build->is_library;
}

uint64_t hs_build_measure(hs_profile *bound, hs_build *build)
{
    uint64_t sum = 0;
    if (!hs_build_can_measure(build))
        return 0;
    build->runtime->measure(bound, build);
    for (size_t i = 0; i < bound->entries.count; i++)
        if (bound->entries.items[i].presence == HS_BOUND)
            sum += bound->entries.items[i].code_bytes;
    return sum;
}

bool hs_build_compiles_only_bound(const hs_build *build)
{
    return build->apps.count && build->runtime->compiles_only_bound;
}

static bool refuse_short_names(const hs_build *build, const char *name, hs_error *error)
{
    hs_error_set(error, HS_BAD_INPUT,
                 "%s does not fit %s: it has short names, and not source names", name,
                 build->apps.items[0].path);
    return hs_hint(error, "update once with the build that it is of and that build's mapping, or "
                          "give them as --old-app and --old-mapping; --force goes on anyway");
}

bool hs_build_check_fit(hs_build *build, const hs_profile *profile, const char *name,
                        hs_error *error)
{
    size_t checked = 0, known = 0;
    const hs_entry *unknown = NULL;
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        checked += entry->presence != HS_UNCHECKED;
        known += entry->presence >= HS_SHRUNK;
        if (!unknown && entry->presence != HS_UNCHECKED && entry->presence < HS_SHRUNK)
            unknown = entry;
    }
    /* A library is recorded within an app, and may be a small part of that. */
    bool fits = build->is_library ? known > 0 : known * 10 >= checked;
    if (!unknown || (fits && !build->has_own_mapping) || build->settings->force)
        return true;
    /* Enough classes keep their names for short names to seem to fit. */
    if (build->mapping.path &&
        build->runtime->minifier->tell_naming(profile, HS_TEXT(""), build) != HS_SOURCE_NAMES)
        return refuse_short_names(build, name, error);
    if (fits)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s does not fit %s, which knows %s of its %s entries", name,
                 build->apps.items[0].path, hs_format_count(build->arena, known),
                 hs_format_count(build->arena, checked));
    hs_error_set_detail(error, "it has no %.*s, for one", HS_SHOW(unknown->name));
    if (build->runtime->takes_mapping && !build->mapping.path && !build->is_library)
        return hs_hint(error, "if the app is minified, give its --mapping; --force goes on anyway");
    return hs_hint(error, "check that it is of this app, in source names; --force goes on anyway");
}

/* If a name of the entry is not valid, leaves that one in *name. */
static bool has_valid_names(hs_text *name, hs_arena *scratch, const hs_runtime *runtime,
                            const hs_entry *entry)
{
    if (!runtime->is_name(scratch, entry->kind, *name = entry->name))
        return false;
    *name = hs_record_current_name(entry);
    if (name->size && name->data != entry->name.data &&
        !runtime->is_name(scratch, entry->kind, *name))
        return false;
    for (size_t i = 0; entry->caches && i < entry->caches->count; i++) {
        const hs_cache *cache = &entry->caches->items[i];
        if (cache->declared.size && !runtime->is_name(scratch, HS_CLASS, *name = cache->declared))
            return false;
        for (size_t r = 0; r < cache->receiver_count; r++)
            if (!runtime->is_name(scratch, HS_CLASS, *name = cache->receivers[r]))
                return false;
    }
    return true;
}

typedef struct name_check {
    const hs_runtime *runtime;
    const hs_entry *entries;
    bool *is_invalid; /* for each entry */
} name_check;

static void check_some_names(void *shared, size_t first, size_t end)
{
    const name_check *check = shared;
    hs_arena *scratch = hs_arena_new();
    hs_text name;
    for (size_t i = first; i < end; i++)
        check->is_invalid[i] = !has_valid_names(&name, scratch, check->runtime, &check->entries[i]);
    hs_arena_free(scratch);
}

bool hs_build_check_names(const hs_build *build, const hs_profile *profile, const char *source,
                          hs_error *error)
{
    size_t count = profile->entries.count && build->runtime->is_name ? profile->entries.count : 0;
    name_check check = {build->runtime, profile->entries.items, HS_NEW(build->arena, bool, count)};
    hs_task_in_shares(count, check_some_names, &check);
    hs_text name;
    for (size_t i = 0; i < count; i++)
        if (check.is_invalid[i] &&
            !has_valid_names(&name, build->arena, build->runtime, &check.entries[i]))
            return hs_fail(error, HS_BAD_INPUT, "%s has an invalid name: %.*s", source,
                           HS_SHOW(name));
    return true;
}

const char *hs_build_doubt_names(const hs_build *build, const hs_profile *profile)
{
    const hs_minifier *minifier = build->runtime ? build->runtime->minifier : NULL;
    hs_text name =
        minifier && !build->mapping.path ? minifier->find_short_name(profile) : HS_TEXT("");
    return name.size ? hs_format(build->arena,
                                 "names such as %.*s look minified, and stand for other code in "
                                 "the next build; give the app with its --mapping",
                                 HS_SHOW(name))
                     : NULL;
}

json_t *hs_build_describe(hs_build *build)
{
    return build->apps.count ? build->runtime->describe_app(build) : json_array();
}

bool hs_build_find_writer(const hs_writer **out, const hs_build *build, const char *format,
                          hs_error *error)
{
    *out = hs_writer_named(build->runtime, format);
    if (*out && (!(*out)->needs_app || build->apps.count))
        return true;
    if (*out) {
        hs_error_set(error, HS_USAGE, "the format %s is tied to one build", format);
        return hs_hint(error, "give that with --app");
    }
    hs_strings names = hs_writer_names(build->arena, build->runtime);
    hs_buffer list = {build->arena};
    for (size_t i = 0; i < names.count; i++)
        hs_buffer_format(&list, "%s%s", i ? ", " : "", names.items[i]);
    hs_error_set(error, HS_USAGE, "there is no format `%s`%s%s", format,
                 build->runtime ? " for " : "", build->runtime ? build->runtime->title : "");
    return hs_hint(error, "choose one of %.*s", HS_SHOW(list));
}
