#include "commands/update/receipt.h"

#include "base/path.h"
#include "engine/registry.h"

/* A pipe cannot be read twice. What is wrong with a file is left for the full run to report. */
static bool peek(hs_file *out, hs_arena *arena, const char *path)
{
    hs_error ignored;
    return hs_file_kind_of(path) == HS_FILE_REGULAR && hs_file_read(out, arena, path, &ignored);
}

/* Returns the apps' runtime, or NULL if they cannot be stamped. */
static const hs_runtime *stamp_apps(hs_buffer *out, const hs_settings *settings)
{
    const hs_runtime *runtime = NULL;
    hs_file *files = HS_NEW(out->arena, hs_file, settings->apps.count);
    for (size_t i = 0; i < settings->apps.count; i++) {
        if (!peek(&files[i], out->arena, settings->apps.items[i]))
            return NULL;
        const hs_runtime *found = hs_runtime_of_app(files[i].bytes);
        if (!found || !found->stamp_app || (runtime && found != runtime))
            return NULL;
        runtime = found;
    }
    return runtime && runtime->stamp_app(out, files, settings->apps.count, settings) ? runtime
                                                                                     : NULL;
}

static bool stamp_mapping(hs_buffer *out, const hs_settings *settings)
{
    hs_file mapping;
    if (!settings->mapping)
        return true;
    if (!peek(&mapping, out->arena, settings->mapping))
        return false;
    hs_buffer_format(out, "mapping %s\n", hs_digest_of_file(&mapping).hex);
    return true;
}

hs_receipt_key hs_receipt_key_of(const hs_settings *settings, hs_digest inputs)
{
    hs_buffer all = {hs_arena_new()};
    hs_receipt_key key = {0};
    hs_buffer_format(&all, "%s %s\n", HS_VERSION, inputs.hex);
    for (size_t i = 0; i < settings->emits.count; i++) {
        hs_text format = hs_emit_format(settings->emits.items[i]);
        hs_buffer_format(&all, "emit %.*s\n", HS_SHOW(format));
    }
    const hs_runtime *runtime = stamp_apps(&all, settings);
    if (runtime && stamp_mapping(&all, settings))
        key = (hs_receipt_key){runtime, hs_digest_of(hs_buffer_view(&all))};
    hs_arena_free(all.arena);
    return key;
}

/* In the order of hs_products_make. */
static hs_strings list_paths(hs_arena *arena, const hs_settings *settings,
                             const hs_runtime *runtime, bool has_startup_file)
{
    hs_strings paths = {0};
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_LIST_FILE));
    if (runtime->reference_file)
        HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, runtime->reference_file));
    if (has_startup_file)
        HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_STARTUP_FILE));
    for (size_t i = 0; i < settings->emits.count; i++)
        HS_PUSH(arena, &paths, hs_emit_path(settings->emits.items[i]));
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_DECISION_FILE));
    return paths;
}

json_t *hs_receipt_make(hs_arena *arena, const hs_settings *settings, const hs_receipt_key *key,
                        const hs_products *products)
{
    size_t count = products->files.count - (settings->depfile != NULL);
    if (!key->runtime ||
        count != list_paths(arena, settings, key->runtime, products->has_startup_file).count)
        return NULL;
    json_t *outputs = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(outputs,
                              json_string(hs_digest_of(products->files.items[i].content).hex));
    return hs_json_own(arena,
                       json_pack("{ss so so*}", "key", key->digest.hex, "outputs", outputs,
                                 "startup", products->has_startup_file ? json_true() : NULL));
}

bool hs_receipt_find_outputs(hs_products *out, hs_arena *arena, const hs_settings *settings,
                             const hs_receipt_key *key, const json_t *receipt)
{
    if (!key->runtime || !hs_json_is(receipt, "key", key->digest.hex))
        return false;
    hs_strings paths = list_paths(arena, settings, key->runtime,
                                  json_is_true(json_object_get(receipt, "startup")));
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
