/* Android's files that are no profiles: `show` describes them, and other commands refuse them. */
#include "formats/art/metadata.h"
#include "formats/dex/dex.h"
#include "formats/dex/mapping.h"
#include "runtimes/android/android.h"

static bool refuse(const hs_reading *reading, const hs_reader *reader, const char *hint,
                   hs_error *error)
{
    hs_error_set(error, HS_BAD_INPUT, "%s is %s, not a profile", reading->file->path,
                 reader->title);
    return hs_hint(error, "%s", hint);
}

static bool refuse_metadata(hs_reading *reading, hs_error *error)
{
    return refuse(reading, &hs_profm_reader, "give the .prof file that it belongs to", error);
}

static bool refuse_dex(hs_reading *reading, hs_error *error)
{
    return refuse(reading, &hs_dex_reader, "give it with --app", error);
}

static bool refuse_mapping(hs_reading *reading, hs_error *error)
{
    return refuse(reading, &hs_mapping_reader, "give it with --mapping", error);
}

static bool describe_metadata(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_art_metadata metadata;
    if (!hs_art_metadata_read(&metadata, reading->profile.arena, reading->file->bytes, error))
        return hs_fail_in(error, "%s", reading->file->path);
    json_t *dexes = json_array();
    for (size_t i = 0; i < metadata.dexes.count; i++) {
        const hs_art_metadata_dex *dex = &metadata.dexes.items[i];
        json_array_append_new(dexes, json_pack("{so so}", "key", hs_json_text(dex->key), "classes",
                                               hs_json_count(hs_bits_count(&dex->class_defs))));
    }
    json_object_set_new(facts, "version", json_sprintf("%03u", metadata.version));
    json_object_set_new(facts, "dex_files", dexes);
    return true;
}

static bool describe_mapping(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_mapping mapping;
    if (!hs_mapping_read(&mapping, reading->profile.arena, reading->file, error))
        return false;
    json_object_set_new(facts, "compiler",
                        mapping.compiler.size ? hs_json_text(mapping.compiler) : json_null());
    json_object_set_new(facts, "id", mapping.id.size ? hs_json_text(mapping.id) : json_null());
    hs_json_set_count(facts, "classes", mapping.classes.count);
    hs_json_set_count(facts, "method_lines", mapping.method_line_count);
    return true;
}

const hs_reader hs_profm_reader = {
    .name = "art-metadata",
    .title = "the metadata of an ART profile",
    .sidecar_suffix = ".profm",
    .recognise = hs_art_metadata_recognise,
    .read = refuse_metadata,
    .describe = describe_metadata,
};

const hs_reader hs_dex_reader = {
    .name = "dex",
    .title = "a dex file",
    .recognise = hs_dex_recognise,
    .read = refuse_dex,
};

const hs_reader hs_mapping_reader = {
    .name = "mapping",
    .title = "an R8 or ProGuard mapping",
    .recognition = HS_BY_GUESS,
    .recognise = hs_mapping_recognise,
    .read = refuse_mapping,
    .describe = describe_mapping,
};
