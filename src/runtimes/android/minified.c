#include "runtimes/android/minified.h"

#include "formats/dex/match/outline.h"

#define OWN_MAPPING "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"

/* A library that was minified before it was published brings a few short names into any app. */
enum { LEAST_SHORT_CLASSES = 10, LEAST_SHORT_PERCENT = 15 };
/* So many entries tell whose names a profile has. */
enum { SAMPLE_SIZE = 1000, OF_BUILD_PERCENT = 95 };

bool hs_android_find_own_mapping(hs_zip_entry *out, const hs_dex_sources *sources)
{
    return sources->count && sources->items[0].zip &&
           hs_zip_find(out, sources->items[0].zip, OWN_MAPPING) && out->size;
}

static bool open_mapped(hs_android_build *android, hs_build *build, hs_error *error)
{
    return hs_mapping_read(&android->mapping, build->arena, &build->mapping, error) &&
           hs_symbols_open(&android->symbols, build->arena, &android->app, &android->mapping,
                           error);
}

bool hs_android_open_symbols(hs_android_build *android, hs_build *build, hs_error *error)
{
    hs_zip_entry entry;
    hs_error failure = {0};
    if (build->mapping.path)
        return open_mapped(android, build, error);
    if (hs_android_find_own_mapping(&entry, &android->sources)) {
        const hs_dex_source *bundle = &android->sources.items[0];
        build->mapping.path = hs_format(build->arena, "%s!/" OWN_MAPPING, bundle->file.path);
        build->has_own_mapping =
            hs_zip_read(&build->mapping.bytes, build->arena, bundle->zip, &entry, &failure) &&
            open_mapped(android, build, &failure);
        if (build->has_own_mapping)
            return true;
        /* A tool that ran after R8 may have renamed the code again. */
        hs_warn("the mapping in %s is not used, so give the right one with --mapping: %s",
                bundle->file.path, failure.message);
        build->mapping = (hs_file){0};
    }
    return hs_symbols_open(&android->symbols, build->arena, &android->app, NULL, error);
}

static hs_text class_of(const hs_entry *entry)
{
    hs_text rest = entry->name;
    return hs_descriptor_element(hs_descriptor_take(&rest));
}

static bool is_short(hs_text class)
{
    return class.size > 1 && hs_descriptor_looks_minified(class);
}

/* People write R, Log and C9 too, but start no class with a small letter. */
static bool is_surely_short(hs_text class)
{
    hs_text name = hs_class_simple_name(class);
    return is_short(class) && name.size && name.data[0] >= 'a' && name.data[0] <= 'z';
}

static hs_text find_short_name(const hs_profile *profile)
{
    size_t classes = 0, short_ones = 0;
    hs_text last = {0}, example = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_text class = class_of(&profile->entries.items[i]), outer = hs_class_nest(class);
        if (hs_text_equal(outer, last))
            continue;
        last = outer;
        classes++;
        if (is_surely_short(class)) {
            short_ones++;
            example = class;
        }
    }
    return short_ones >= LEAST_SHORT_CLASSES && short_ones * 100 >= classes * LEAST_SHORT_PERCENT
               ? example
               : HS_TEXT("");
}

static bool find_method(hs_dex_ref *out, const hs_symbols *symbols, hs_text dex_name)
{
    hs_method_name parts;
    return hs_method_name_split(&parts, hs_name_to_mutf8(symbols->arena, dex_name)) &&
           hs_app_find_method(out, symbols->app, &parts);
}

static bool defines_class(const hs_symbols *symbols, hs_text dex_name)
{
    return hs_app_find_class(&(hs_dex_ref){0}, symbols->app,
                             hs_name_to_mutf8(symbols->arena, dex_name));
}

static hs_naming tell_naming(const hs_profile *profile, hs_bytes outline, hs_build *build)
{
    if (hs_outline_header_of(outline).is_mapped)
        return HS_SOURCE_NAMES;
    hs_symbols *symbols = &hs_android_build_of(build)->symbols;
    size_t sampled = 0, in_dex = 0, for_source = 0, for_short = 0;
    hs_dex_refs found = {0};
    for (size_t i = 0; i < profile->entries.count; i += profile->entries.count / SAMPLE_SIZE + 1) {
        const hs_entry *entry = &profile->entries.items[i];
        hs_text class = class_of(entry);
        bool is_known = hs_symbols_knows_class(symbols, class),
             is_in_dex = defines_class(symbols, class), is_source = is_known;
        if (entry->kind == HS_METHOD) {
            hs_symbols_find_method(&found, symbols, entry->name);
            is_in_dex = find_method(&(hs_dex_ref){0}, symbols, entry->name);
            is_source = found.count || (is_known && !is_in_dex);
        }
        sampled += class.size > 1;
        in_dex += is_in_dex;
        for_source += is_source && !is_in_dex;
        for_short += !is_source && (is_in_dex || is_short(class));
    }
    if (for_short <= for_source)
        return HS_SOURCE_NAMES;
    return in_dex * 100 >= sampled * OF_BUILD_PERCENT ? HS_SHORT_NAMES_OF_BUILD : HS_SHORT_NAMES;
}

static void list_source_names(hs_texts *out, hs_build *build, hs_kind kind, hs_text name)
{
    hs_symbols *symbols = &hs_android_build_of(build)->symbols;
    hs_text element = hs_descriptor_element(name);
    hs_dex_ref method;
    out->count = 0;
    if (kind == HS_METHOD && find_method(&method, symbols, name))
        hs_symbols_name_method(out, symbols, method);
    else if (kind == HS_CLASS && (defines_class(symbols, element) || !is_short(element)))
        HS_PUSH(symbols->arena, out,
                hs_symbols_source_type(symbols, hs_name_to_mutf8(symbols->arena, name)));
}

static hs_build *without_mapping(hs_build *build)
{
    hs_build *bare = HS_NEW(build->arena, hs_build, 1);
    hs_android_build *android = HS_NEW(build->arena, hs_android_build, 1);
    *android = *hs_android_build_of(build);
    hs_symbols_open(&android->symbols, build->arena, &android->app, NULL, &(hs_error){0});
    *bare = *build;
    bare->mapping = (hs_file){0};
    bare->outline = HS_TEXT("");
    bare->state = android;
    return bare;
}

const hs_minifier hs_android_minifier = {
    .find_short_name = find_short_name,
    .tell_naming = tell_naming,
    .list_source_names = list_source_names,
    .without_mapping = without_mapping,
};
