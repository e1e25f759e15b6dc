#include "commands/init/profiles.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "base/path.h"
#include "commands/init/variant.h"
#include "runtimes/android/macrobenchmark.h"

/* connected/DEVICE/FILE below a variant's folder, or flavors/FLAVOR/DEVICE/FILE, and some spare. */
#define RECORDING_DEPTH 6

typedef struct place_search {
    hs_arena *arena;
    hs_profile_places found;
} place_search;

/* Notes any wildcard in *place. The plugin makes empty folders, and templates have empty files. */
static bool has_rules(hs_profile_place *place, const char *path)
{
    if (!hs_text_ends(hs_text_of(path), HS_TEXT(".txt")) ||
        hs_file_kind_of(path) != HS_FILE_REGULAR)
        return false;
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    hs_lines lines;
    hs_error ignored;
    /* One that cannot be read counts, so that `update` says what is wrong with it. */
    bool is_text =
        hs_file_read(&file, scratch, path, &ignored) && hs_lines_open(&lines, &file, &ignored);
    bool has_any = !is_text;
    for (hs_text line; is_text && hs_lines_next_code(&line, &lines);) {
        hs_text rule = hs_text_cut(&line, '#');
        place->has_wildcards |= hs_text_has(rule, '*') || hs_text_has(rule, '?');
        has_any = true;
    }
    hs_arena_free(scratch);
    return has_any;
}

static void add_checked_in(place_search *search, hs_profile_place place, const char *folder,
                           const char *name)
{
    place.kind = HS_PLACE_CHECKED_IN;
    place.path = hs_path_join(search->arena, folder, name);
    if (has_rules(&place, place.path))
        HS_PUSH(search->arena, &search->found, place);
}

static void add_source_set(place_search *search, hs_profile_place place, const char *folder)
{
    hs_arena *arena = search->arena;
    add_checked_in(search, place, folder, "baseline-prof.txt");
    add_checked_in(search, place, folder, "startup-prof.txt");
    const char *own = hs_path_join(arena, folder, "baselineProfiles");
    hs_strings names = hs_init_list(arena, own);
    for (size_t i = 0; i < names.count; i++)
        add_checked_in(search, place, own, names.items[i]);

    place.kind = HS_PLACE_GENERATED;
    place.path = hs_path_join(arena, folder, "generated/baselineProfiles");
    names = hs_init_list(arena, place.path);
    bool has_any = false;
    for (size_t i = 0; i < names.count; i++)
        has_any |= has_rules(&place, hs_path_join(arena, place.path, names.items[i]));
    if (has_any)
        HS_PUSH(arena, &search->found, place);
}

static void add_sources(place_search *search, const hs_module *module)
{
    hs_arena *arena = search->arena;
    const char *top = hs_path_join(arena, module->folder, "src");
    hs_strings names = hs_init_list(arena, top);
    bool is_multiplatform = hs_strings_have(&names, "commonMain") ||
                            hs_strings_have(&names, "androidMain") ||
                            hs_strings_have(&names, "androidRelease");
    for (size_t i = 0; i < names.count; i++) {
        hs_text name = hs_text_of(names.items[i]);
        if (is_multiplatform)
            hs_text_skip(&name, HS_TEXT("android"));
        const char *source_set = hs_variant_join(arena, HS_TEXT(""), name);
        if (name.size && !hs_source_set_never_ships(arena, source_set))
            add_source_set(search, (hs_profile_place){.module = module, .source_set = source_set},
                           hs_path_join(arena, top, names.items[i]));
    }
}

static bool has_recording(hs_arena *arena, const char *folder, unsigned depth)
{
    hs_strings names = hs_init_list(arena, folder);
    for (size_t i = 0; i < names.count; i++)
        if (hs_macrobenchmark_is_profile_name(names.items[i]) ||
            (depth && has_recording(arena, hs_path_join(arena, folder, names.items[i]), depth - 1)))
            return true;
    return false;
}

/* `demoNonMinifiedRelease` records `demoRelease`. Before androidx.baselineprofile there was
 * `demoBenchmark`, and a folder could also be named for a device, which says nothing. */
static const char *recorded_source_set(hs_arena *arena, const char *name)
{
    hs_text whole = hs_text_of(hs_variant_join(arena, HS_TEXT("_"), hs_text_of(name)));
    const hs_text markers[] = {HS_TEXT("NonMinified"), HS_TEXT("Benchmark")};
    for (size_t i = 0; i < HS_COUNT(markers); i++) {
        size_t at = hs_text_search(whole, markers[i]);
        if (at == whole.size)
            continue;
        hs_text type = hs_text_from(whole, at + markers[i].size);
        return hs_variant_join(arena, hs_text_slice(hs_text_of(name), 0, at - 1),
                               type.size && i == 0 ? type : HS_TEXT("release"));
    }
    return hs_variant_is_release(name) ? name : "main";
}

static void add_recording(place_search *search, const hs_module *app, const char *folder,
                          const char *variant)
{
    hs_arena *arena = search->arena;
    if (has_recording(arena, folder, RECORDING_DEPTH))
        HS_PUSH(arena, &search->found,
                (hs_profile_place){HS_PLACE_RECORDED, folder, app,
                                   recorded_source_set(arena, variant)});
}

/* A managed device's files are in BUILD_TYPE/flavors/FLAVOR, and a connected one's in VARIANT. */
static void add_recordings(place_search *search, const hs_module *app, const char *top)
{
    hs_arena *arena = search->arena;
    hs_strings names = hs_init_list(arena, top);
    for (size_t i = 0; i < names.count; i++) {
        const char *folder = hs_path_join(arena, top, names.items[i]);
        const char *by_flavor = hs_path_join(arena, folder, "flavors");
        hs_strings flavors = hs_init_list(arena, by_flavor);
        if (flavors.count == 0)
            add_recording(search, app, folder, names.items[i]);
        for (size_t f = 0; f < flavors.count; f++)
            add_recording(
                search, app, hs_path_join(arena, by_flavor, flavors.items[f]),
                hs_variant_join(arena, hs_text_of(flavors.items[f]), hs_text_of(names.items[i])));
    }
}

/* The module that a test module names, as in `targetProjectPath = ":apps:phone"`; or NULL. */
static const hs_module *find_tested(hs_arena *arena, const hs_modules *modules,
                                    const hs_module *tests)
{
    hs_text line = hs_module_find_line(tests, "targetProjectPath");
    hs_text_cut(&line, ':');
    hs_text name = hs_text_cut(&line, hs_text_has(line, '"') ? '"' : '\'');
    hs_buffer ending = {arena};
    hs_buffer_char(&ending, '/');
    hs_buffer_replacing(&ending, name, ':', '/');
    const hs_module *best = NULL;
    for (size_t i = 0; i < modules->count; i++) {
        const hs_module *one = &modules->items[i];
        if (name.size && one->other_build == tests->other_build &&
            hs_text_ends(hs_text_of(hs_format(arena, "/%s", one->folder)),
                         hs_buffer_view(&ending)) &&
            (!best || strlen(one->folder) < strlen(best->folder)))
            best = one;
    }
    return best;
}

/* With a src in it, the folder is a module of that name. */
static void add_collected(place_search *search, const hs_module *module, const char *folder)
{
    const char *path = hs_path_join(search->arena, folder, "profiles");
    if (hs_init_list(search->arena, path).count && !hs_init_has(search->arena, path, "src"))
        HS_PUSH(search->arena, &search->found,
                (hs_profile_place){HS_PLACE_COLLECTED, path, module, "main"});
}

hs_profile_places hs_profile_places_find(hs_arena *arena, const hs_modules *modules,
                                         const hs_module *main_app)
{
    place_search search = {arena};
    add_collected(&search, main_app, ".");
    for (size_t i = 0; i < modules->count; i++) {
        const hs_module *one = &modules->items[i];
        add_sources(&search, one);
        /* In another module, a folder of that name is as likely to be a feature of the app. */
        if (one == main_app && strcmp(one->folder, ".") != 0)
            add_collected(&search, one, one->folder);
        const hs_module *tested = find_tested(arena, modules, one);
        const char *outputs = hs_path_join(arena, one->folder, "build/outputs");
        for (const char *const *name = hs_macrobenchmark_folders; *name; name++)
            add_recordings(&search,
                           tested             ? tested
                           : one->other_build ? one
                                              : main_app,
                           hs_path_join(arena, outputs, *name));
    }
    return search.found;
}
