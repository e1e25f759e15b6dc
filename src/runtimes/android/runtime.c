/* Android's runtime: apps of dex files, and names such as `La/B;->f(I)V`. */
#include "base/hash.h"
#include "formats/art/bind.h"
#include "formats/art/naming.h"
#include "runtimes/android/build.h"
#include "runtimes/android/byproducts.h"
#include "runtimes/android/dm.h"
#include "runtimes/android/indexed.h"
#include "runtimes/android/minified.h"
#include "runtimes/android/required.h"
#include "runtimes/android/splits.h"

/* With dex files beside it, a library is taken to be among them already. */
static void warn_of_unused_libraries(const hs_build *build, const hs_android_build *android)
{
    for (size_t i = 0; build->apps.count > 1 && i < build->apps.count; i++) {
        const hs_file *file = &build->apps.items[i];
        if (!hs_app_is_library(&android->app) && hs_package_is_library(build->arena, file))
            hs_warn("%s is passed over: it has class files, and %s has dex files; give one kind",
                    file->path, android->sources.items[0].file.path);
    }
}

static bool open_build(hs_build *build, hs_error *error)
{
    if (build->apps.count == 0)
        return true;
    hs_arena *arena = build->arena;
    hs_android_build *android = HS_NEW(arena, hs_android_build, 1);
    if (!hs_package_list(&android->sources, arena, build->apps.items, build->apps.count,
                         &build->settings->dex_locations, error) ||
        !hs_android_check_splits(build, &android->sources, error) ||
        !hs_app_load(&android->app, arena, &android->sources, error) ||
        !hs_android_open_symbols(android, build, error))
        return false;
    warn_of_unused_libraries(build, android);
    android->adopted = hs_art_profile_of_app(arena, &android->app);
    build->is_library = hs_app_is_library(&android->app);
    build->state = android;
    return true;
}

static void bind(hs_profile *profile, hs_build *build)
{
    hs_art_bind(profile, &hs_android_build_of(build)->symbols);
}

static void measure(hs_profile *bound, hs_build *build)
{
    hs_art_measure_entries(bound, &hs_android_build_of(build)->symbols);
}

static bool collect(hs_profile *profile, hs_build *build, hs_error *error)
{
    hs_android_build *android = hs_android_build_of(build);
    if (!android)
        return true;
    bool is_named =
        hs_art_name(profile, &android->symbols, &android->adopted, android->counter, error);
    if (build->mapping.path)
        hs_profile_mark_recorded(profile);
    if (is_named)
        hs_art_bind_rest(profile, &android->symbols);
    android->counter = NULL;
    android->adopted = hs_art_profile_of_app(build->arena, &android->app);
    return is_named;
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    hs_method_name method = {.owner = entry->name};
    if (entry->kind == HS_METHOD)
        hs_method_name_split(&method, entry->name);
    scratch->size = 0;
    hs_descriptor_to_java(scratch, hs_descriptor_element(method.owner));
    hs_text type = hs_buffer_view(scratch);
    size_t prefix_size = entry->kind == HS_METHOD ? method.owner.size + strlen("->") : 0;
    return (hs_name_parts){{[HS_PART_TYPE] = type, [HS_PART_METHOD] = method.name},
                           hs_text_before_last(type, '.'),
                           hs_text_slice(entry->name, 0, prefix_size)};
}

static bool is_name(hs_arena *scratch, hs_kind kind, hs_text name)
{
    (void)scratch;
    hs_method_name parts;
    return kind == HS_CLASS ? hs_descriptor_is_valid(name)
                            : hs_method_name_split(&parts, name) && hs_method_name_is_valid(&parts);
}

static json_t *describe_app(hs_build *build)
{
    const hs_android_build *android = hs_android_build_of(build);
    json_t *dexes = json_array();
    for (size_t i = 0; android && i < android->app.dexes.count; i++) {
        const hs_app_dex *dex = &android->app.dexes.items[i];
        json_array_append_new(dexes,
                              json_pack("{so ss sI sI}", "key", hs_json_text(dex->key), "checksum",
                                        hs_format(build->arena, "%08x", dex->checksum), "classes",
                                        (json_int_t)dex->dex.classes.count, "method_ids",
                                        (json_int_t)dex->dex.methods.count));
        if (dex->source->package)
            json_object_set_new(json_array_get(dexes, i), "package",
                                hs_json_string(dex->source->package));
    }
    return dexes;
}

/* A .dm is a zip, as an APK is, but has no code. An APK with a damaged manifest still counts, so
 * that opening it reports the damage. */
static bool has_code(hs_arena *arena, const hs_file *file)
{
    hs_dex_sources sources;
    hs_error ignored;
    hs_zip *zip;
    return hs_package_list(&sources, arena, file, 1, &(hs_strings){0}, &ignored) ||
           (hs_zip_open(&zip, arena, file->bytes, &ignored) &&
            hs_zip_find(&(hs_zip_entry){0}, zip, "classes.dex"));
}

/* A zip's directory has the CRC of each dex file, so nothing is inflated. */
static bool stamp_app(hs_buffer *out, const hs_file *apps, size_t count,
                      const hs_settings *settings)
{
    hs_dex_sources sources;
    hs_error ignored;
    if (settings->dex_locations.count > count ||
        !hs_package_list(&sources, out->arena, apps, count, &settings->dex_locations, &ignored))
        return false;
    for (const hs_dex_source *dex = sources.items; dex < sources.items + sources.count; dex++)
        hs_buffer_format(out, "%s %08x %s\n", dex->location, dex->entry.crc,
                         dex->zip ? "" : hs_digest_of_file(&dex->file).hex);
    hs_zip_entry mapping;
    if (hs_android_find_own_mapping(&mapping, &sources))
        hs_buffer_format(out, "own mapping %08x\n", mapping.crc);
    return true;
}

/* The Android Gradle plugin adds this to the name of an APK wherever it has no key to sign it. */
static const char *other_app_path(hs_arena *arena, const char *path)
{
    hs_text name = hs_text_of(path), unsigned_end = HS_TEXT("-unsigned.apk"), end = HS_TEXT(".apk");
    bool is_unsigned = hs_text_ends(name, unsigned_end);
    if (!hs_text_ends(name, end))
        return NULL;
    name.size -= (is_unsigned ? unsigned_end : end).size;
    return hs_format(arena, "%.*s%s", HS_SHOW(name), (is_unsigned ? end : unsigned_end).data);
}

static const hs_reader *const readers[] = {
    &hs_art_profile_reader, &hs_aar_reader,  &hs_art_archive_reader,  &hs_art_text_reader,
    &hs_art_dump_reader,    &hs_perf_reader, &hs_method_trace_reader, &hs_perfetto_reader,
    &hs_profm_reader,       &hs_dex_reader,  &hs_mapping_reader,      NULL,
};

const hs_runtime hs_android_runtime = {
    .name = "art",
    .title = "Android",
    .app_title = "an APK, APK set, AAB, AAR, JAR or dex file",
    .readers = readers,
    .writers = hs_android_writers,
    .recognise_app = hs_package_recognise,
    .open = open_build,
    .bind = bind,
    .split_name = split_name,
    .describe_app = describe_app,

    .reference_file = "reference.prof",
    .reference_format = "art-015",
    .format_help = "  text-profman   the same with inline caches\n"
                   "  startup        the same with only the startup methods\n"
                   "  art-001 art-005 art-009 art-010 art-015 art-016   a binary profile\n"
                   "  profm, dm      its metadata; both in an archive for `adb install-multiple`\n",
    .takes_mapping = true,
    .app_folder = &hs_android_split_folder,
    .carrier = &hs_android_carrier,
    .minifier = &hs_android_minifier,
    .rules = &hs_android_rules,
    .find_lack = hs_android_find_lack,
    .is_name = is_name,
    .measure = measure,
    .collect = collect,
    .add_exports = hs_android_add_dm_files,
    .has_code = has_code,
    .other_app_path = other_app_path,
    .stamp_app = stamp_app,
    .find_byproducts = hs_android_find_byproducts,
    .can_transcode = hs_android_can_transcode,
    .transcode = hs_android_transcode,
};
