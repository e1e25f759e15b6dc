/* Android's runtime: apps of dex files, and names such as `La/B;->f(I)V`. */
#include "runtimes/android/android.h"

#include "engine/table.h"
#include "formats/art/bind.h"
#include "formats/art/naming.h"

bool hs_art_require_app(const hs_reading *reading, const char *cause, hs_error *error)
{
    if (hs_art_build_of(reading->build))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s %s", reading->file->path, cause);
    return hs_hint(error, "give its app with --app");
}

static bool open_build(hs_build *build, hs_error *error)
{
    if (build->apps.count == 0)
        return true;
    hs_arena *arena = build->arena;
    hs_art_build *art = HS_NEW(arena, hs_art_build, 1);
    bool has_mapping = build->mapping.path != NULL;
    if (!hs_package_list(&art->sources, arena, build->apps.items, build->apps.count,
                         &build->settings->dex_locations, error) ||
        !hs_app_load(&art->app, arena, &art->sources, error) ||
        (has_mapping && !hs_mapping_read(&art->mapping, arena, &build->mapping, error)) ||
        !hs_symbols_open(&art->symbols, arena, &art->app, has_mapping ? &art->mapping : NULL,
                         error))
        return false;
    art->adopted = hs_art_profile_of_app(arena, &art->app);
    build->state = art;
    return true;
}

static void bind(hs_profile *profile, hs_build *build)
{
    hs_art_bind(profile, &hs_art_build_of(build)->symbols);
}

static bool collect(hs_profile *profile, hs_build *build, hs_error *error)
{
    hs_art_build *art = hs_art_build_of(build);
    if (!art)
        return true;
    bool is_named = hs_art_name(profile, &art->symbols, &art->adopted, error);
    art->adopted = hs_art_profile_of_app(build->arena, &art->app);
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
    return (hs_name_parts){{[HS_PART_TYPE] = type, [HS_PART_METHOD] = method.name},
                           hs_text_before_last(type, '.')};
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
    const hs_art_build *art = hs_art_build_of(build);
    json_t *dexes = json_array();
    for (size_t i = 0; art && i < art->app.dexes.count; i++) {
        const hs_app_dex *dex = &art->app.dexes.items[i];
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

const hs_runtime hs_art_runtime = {
    .name = "art",
    .title = "Android",
    .writers = hs_art_writers,
    .reference_file = "reference.prof",
    .reference_format = "art-015",
    .recognise_app = hs_package_recognise,
    .open = open_build,
    .bind = bind,
    .collect = collect,
    .split_name = split_name,
    .is_name = is_name,
    .describe_app = describe_app,
};
