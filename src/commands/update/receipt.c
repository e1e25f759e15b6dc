#include "commands/update/receipt.h"

#include "base/path.h"
#include "engine/table.h"
#include "formats/dex/package.h"

/* A pipe cannot be read twice. What is wrong with a file is left for the full run to report. */
static bool peek(hs_file *out, hs_arena *arena, const char *path)
{
    hs_error ignored;
    return hs_file_kind_of(path) == HS_FILE_REGULAR && hs_file_read(out, arena, path, &ignored);
}

static bool describe_app(hs_buffer *out, const hs_settings *settings)
{
    hs_file *files = HS_NEW(out->arena, hs_file, settings->apps.count), mapping;
    hs_dex_sources sources;
    hs_error ignored;
    for (size_t i = 0; i < settings->apps.count; i++)
        if (!peek(&files[i], out->arena, settings->apps.items[i]) ||
            hs_runtime_of_app(files[i].bytes) != &hs_art_runtime)
            return false;
    if (settings->dex_locations.count > settings->apps.count ||
        !hs_package_list(&sources, out->arena, files, settings->apps.count,
                         &settings->dex_locations, &ignored))
        return false;
    for (const hs_dex_source *dex = sources.items; dex < sources.items + sources.count; dex++)
        hs_buffer_format(out, "%s %08x %s\n", dex->location, dex->entry.crc,
                         dex->zip ? "" : hs_digest_of_file(&dex->file).hex);
    if (!settings->mapping)
        return true;
    if (!peek(&mapping, out->arena, settings->mapping))
        return false;
    hs_buffer_format(out, "mapping %s\n", hs_digest_of_file(&mapping).hex);
    return true;
}

const char *hs_receipt_key(hs_arena *arena, const hs_settings *settings, hs_digest inputs)
{
    hs_buffer all = {hs_arena_new()};
    const char *key = NULL;
    hs_buffer_format(&all, "%s %s\n", HS_VERSION, inputs.hex);
    for (size_t i = 0; i < settings->emits.count; i++) {
        hs_text emit = hs_text_of(settings->emits.items[i]), format = hs_text_cut(&emit, '=');
        hs_buffer_format(&all, "emit %.*s\n", HS_SHOW(format));
    }
    if (settings->apps.count && describe_app(&all, settings))
        key = hs_format(arena, "%s", hs_digest_of(hs_buffer_view(&all)).hex);
    hs_arena_free(all.arena);
    return key;
}

/* In the order of hs_products_make. */
static hs_strings list_paths(hs_arena *arena, const hs_settings *settings)
{
    hs_strings paths = {0};
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_LIST_FILE));
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, hs_art_runtime.reference_file));
    for (size_t i = 0; i < settings->emits.count; i++)
        HS_PUSH(arena, &paths, strchr(settings->emits.items[i], '=') + 1);
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_DECISION_FILE));
    return paths;
}

json_t *hs_receipt_make(hs_arena *arena, const hs_settings *settings, const char *key,
                        const hs_products *products)
{
    size_t count = products->files.count - (settings->depfile != NULL);
    if (!key || count != list_paths(arena, settings).count)
        return NULL;
    json_t *outputs = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(outputs,
                              json_string(hs_digest_of(products->files.items[i].content).hex));
    return hs_json_own(arena, json_pack("{ss so}", "key", key, "outputs", outputs));
}

bool hs_receipt_redeem(hs_products *out, hs_arena *arena, const hs_settings *settings,
                       const char *key, const json_t *receipt)
{
    if (!key || !hs_json_is(receipt, "key", key))
        return false;
    hs_strings paths = list_paths(arena, settings);
    *out = (hs_products){0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *digest =
            json_string_value(json_array_get(json_object_get(receipt, "outputs"), i));
        hs_file file;
        if (!digest || !peek(&file, arena, paths.items[i]) ||
            strcmp(hs_digest_of(file.bytes).hex, digest) != 0)
            return false;
        HS_PUSH(arena, &out->files, (hs_product){paths.items[i], file.bytes});
    }
    return true;
}
