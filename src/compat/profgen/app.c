/* --apk and --map. Unlike a device, profgen reads on past a missing classesN.dex. */
#include "base/compress.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/sort.h"
#include "compat/profgen/files.h"

#define FIRST_DEX "classes.dex"

static bool is_dex_name(const char *name)
{
    hs_text digits = hs_text_of(name);
    uint64_t number;
    if (!hs_text_skip(&digits, HS_TEXT("classes")) || !hs_text_ends(digits, HS_TEXT(".dex")))
        return false;
    digits.size -= strlen(".dex");
    return digits.size == 0 || hs_text_number(&number, digits, 10);
}

/* An APK has its code at the top. A bundle has it in folders, as it has its assets. */
static bool is_code(const char *entry, bool is_apk)
{
    hs_text path = hs_text_of(entry);
    bool is_asset =
        hs_text_starts(path, HS_TEXT("assets/")) || hs_text_contains(path, HS_TEXT("/assets/"));
    return is_dex_name(is_apk ? entry : hs_text_after_last(path, '/').data) && !is_asset;
}

static int base_first(const void *left, const void *right)
{
    const char *a = ((const hs_dex_source *)left)->entry.name;
    const char *b = ((const hs_dex_source *)right)->entry.name;
    int order = HS_ORDER(hs_text_starts(hs_text_of(b), HS_TEXT("base/")),
                         hs_text_starts(hs_text_of(a), HS_TEXT("base/")));
    return order ? order : strcmp(a, b);
}

static int location_order(const void *left, const void *right)
{
    return strcmp(((const hs_dex_source *)left)->location,
                  ((const hs_dex_source *)right)->location);
}

/* The bare name, unless another module has that: then the key that it has on a device. */
static const char *take_key(hs_names *taken, const char *entry)
{
    const char *key = hs_text_after_last(hs_text_of(entry), '/').data;
    hs_text rest = hs_text_of(entry), module = hs_text_cut(&rest, '/');
    if (hs_names_find(taken, hs_text_of(key)) != HS_NONE) {
        bool is_first = strcmp(key, FIRST_DEX) == 0;
        key = hs_format(taken->arena, "split_%.*s.apk%s%s", HS_SHOW(module), is_first ? "" : "!",
                        is_first ? "" : key);
    }
    hs_names_add(taken, hs_text_of(key));
    return key;
}

static void list_archive(hs_dex_sources *out, hs_arena *arena, hs_dex_source source)
{
    bool is_apk = hs_zip_find(&source.entry, source.zip, FIRST_DEX);
    for (size_t i = 0; i < hs_zip_count(source.zip); i++) {
        const char *entry = hs_zip_name(source.zip, i);
        if (is_code(entry, is_apk) && hs_zip_find(&source.entry, source.zip, entry))
            HS_PUSH(arena, out, source);
    }
    hs_names taken = {arena};
    HS_SORT(out, base_first);
    for (size_t i = 0; i < out->count; i++)
        out->items[i].location = take_key(&taken, out->items[i].entry.name);
    HS_SORT(out, location_order);
}

static bool list_sources(hs_dex_sources *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_dex_source source = {0};
    if (!hs_file_read(&source.file, arena, path, error) ||
        !hs_file_refuse_pointer(&source.file, error))
        return false;
    if (hs_dex_recognise(source.file.bytes)) {
        source.location = is_dex_name(hs_path_name(path)) ? hs_path_name(path) : FIRST_DEX;
        HS_PUSH(arena, out, source);
        return true;
    }
    if (!hs_zip_recognise(source.file.bytes))
        return hs_fail(error, HS_BAD_INPUT, "%s is not an APK, a bundle or a dex file", path);
    if (!hs_zip_open(&source.zip, arena, source.file.bytes, error))
        return hs_fail_in(error, "%s", path);
    list_archive(out, arena, source);
    return true;
}

static bool load_app(hs_app *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_dex_sources sources = {0};
    if (!list_sources(&sources, arena, path, error) || !hs_app_load(out, arena, &sources, error))
        return false;
    if (sources.count == 0)
        hs_warn("%s has no " FIRST_DEX, path);
    for (uint32_t i = 0; sources.count == 1 && i < out->dexes.count; i++) {
        hs_app_dex *dex = &out->dexes.items[i];
        if (!dex->source->zip) /* the checksum that it will have once it is packaged */
            dex->checksum = hs_crc32(dex->source->file.bytes) + i;
        if (i > 0) /* a container stands for classes2.dex and so on */
            dex->key = hs_text_from(dex->key, hs_text_find_last(dex->key, '!') + 1);
    }
    return true;
}

bool hs_profgen_open_app(hs_symbols *out, const hs_profgen *job, hs_error *error)
{
    hs_arena *arena = job->arena;
    hs_app *app = HS_NEW(arena, hs_app, 1);
    if (!load_app(app, arena, job->apk, error))
        return false;
    hs_file file;
    hs_mapping *mapping = HS_NEW(arena, hs_mapping, 1);
    if (job->mapping && !(hs_file_read(&file, arena, job->mapping, error) &&
                          hs_mapping_read(mapping, arena, &file, error)))
        return false;
    bool is_mapped = job->mapping && app->dexes.count > 0;
    if (is_mapped && hs_symbols_open(out, arena, app, mapping, error))
        return true;
    if (is_mapped)
        hs_warn("%s (%s); it is not used", error->message, error->detail);
    return hs_symbols_open(out, arena, app, NULL, error);
}
