#include "commands/init/variant.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/path.h"

const char *hs_variant_join(hs_arena *arena, hs_text first, hs_text second)
{
    hs_buffer name = {arena};
    hs_buffer_text(&name, first);
    if (second.size)
        hs_buffer_char(&name,
                       (char)(first.size ? toupper : tolower)((unsigned char)second.data[0]));
    hs_buffer_text(&name, hs_text_from(second, 1));
    return hs_buffer_finish(&name);
}

/* `demoRelease` as `demo-release`. */
static const char *with_dashes(hs_arena *arena, const char *name)
{
    hs_buffer dashed = {arena};
    for (const char *at = name; *at; at++) {
        if (isupper((unsigned char)*at) && at > name)
            hs_buffer_char(&dashed, '-');
        hs_buffer_char(&dashed, (char)tolower((unsigned char)*at));
    }
    return hs_buffer_finish(&dashed);
}

static bool has_words(hs_arena *arena, const char *name, const char *words)
{
    return strstr(hs_format(arena, "-%s-", with_dashes(arena, name)),
                  hs_format(arena, "-%s-", with_dashes(arena, words))) != NULL;
}

bool hs_variant_is_release(const char *variant)
{
    return strcmp(variant, "release") == 0 || hs_text_ends(hs_text_of(variant), HS_TEXT("Release"));
}

bool hs_variant_takes(hs_arena *arena, const char *variant, const char *source_set)
{
    return strcmp(source_set, "main") == 0 || has_words(arena, variant, source_set);
}

bool hs_source_set_never_ships(hs_arena *arena, const char *source_set)
{
    return has_words(arena, source_set, "debug") || has_words(arena, source_set, "test") ||
           has_words(arena, source_set, "benchmark") || has_words(arena, source_set, "nonMinified");
}

typedef struct output {
    const char *variant, *path;
} output;

typedef HS_LIST(output) outputs;

/* APKs that are split by ABI or density all hold the same code, so one of them will do. */
static void add_package(outputs *out, hs_arena *arena, const char *variant, const char *folder,
                        const char *suffix)
{
    hs_strings names = hs_init_list(arena, folder);
    const char *shortest = NULL;
    for (size_t i = 0; i < names.count; i++)
        if (hs_text_ends(hs_text_of(names.items[i]), hs_text_of(suffix)) &&
            (!shortest || strlen(names.items[i]) < strlen(shortest)))
            shortest = names.items[i];
    if (shortest)
        HS_PUSH(arena, out, (output){variant, hs_path_join(arena, folder, shortest)});
}

/* apk/release/, or apk/demo/release/ */
static void add_apks(outputs *out, hs_arena *arena, const char *top)
{
    hs_strings names = hs_init_list(arena, top);
    for (size_t i = 0; i < names.count; i++) {
        const char *folder = hs_path_join(arena, top, names.items[i]);
        add_package(out, arena, names.items[i], folder, ".apk");
        hs_strings types = hs_init_list(arena, folder);
        for (size_t t = 0; t < types.count; t++)
            add_package(
                out, arena,
                hs_variant_join(arena, hs_text_of(names.items[i]), hs_text_of(types.items[t])),
                hs_path_join(arena, folder, types.items[t]), ".apk");
    }
}

/* bundle/demoRelease/ */
static void add_bundles(outputs *out, hs_arena *arena, const char *top)
{
    hs_strings names = hs_init_list(arena, top);
    for (size_t i = 0; i < names.count; i++)
        add_package(out, arena, names.items[i], hs_path_join(arena, top, names.items[i]), ".aab");
}

/* aar/ui-demo-release.aar; or aar/ui.aar, since a multiplatform library has no variants. */
static void add_aars(outputs *out, hs_arena *arena, const char *top, const hs_module *module)
{
    hs_strings names = hs_init_list(arena, top);
    for (size_t i = 0; i < names.count; i++) {
        if (!hs_text_ends(hs_text_of(names.items[i]), HS_TEXT(".aar")))
            continue;
        hs_text words = hs_path_stem(names.items[i]);
        if (hs_text_is(words, module->name))
            words = HS_TEXT("release");
        else if (!hs_text_skip(&words, hs_text_of(hs_format(arena, "%s-", module->name))))
            words = hs_text_after_last(words, '-');
        const char *variant = "";
        while (words.size)
            variant = hs_variant_join(arena, hs_text_of(variant), hs_text_cut(&words, '-'));
        HS_PUSH(arena, out, (output){variant, hs_path_join(arena, top, names.items[i])});
    }
}

static const char *output_path(hs_arena *arena, const hs_module *module, const char *below)
{
    return hs_path_join(arena, module->folder, hs_format(arena, "build/outputs/%s", below));
}

/* The better of two for one variant comes first. A base APK lacks the code of dynamic features. */
static outputs list_outputs(hs_arena *arena, const hs_module *module)
{
    outputs found = {0};
    bool has_features = hs_module_find_line(module, "dynamicFeatures").size > 0;
    if (has_features)
        add_bundles(&found, arena, output_path(arena, module, "bundle"));
    add_apks(&found, arena, output_path(arena, module, "apk"));
    if (!has_features)
        add_bundles(&found, arena, output_path(arena, module, "bundle"));
    add_aars(&found, arena, output_path(arena, module, "aar"), module);
    return found;
}

hs_strings hs_variants_find_built(hs_arena *arena, const hs_module *module)
{
    outputs found = list_outputs(arena, module);
    hs_strings variants = {0};
    for (size_t i = 0; i < found.count; i++) {
        const output *one = &found.items[i];
        if (hs_variant_is_release(one->variant) && !hs_source_set_never_ships(arena, one->variant))
            HS_PUSH(arena, &variants, one->variant);
    }
    return variants;
}

static const char *expected_app(hs_arena *arena, const hs_module *module, const char *variant)
{
    const char *stem = hs_format(arena, "%s-%s", module->name, with_dashes(arena, variant));
    if (module->is_library)
        return hs_format(arena, "aar/%s.aar", module->has_one_variant ? module->name : stem);
    /* The build type is taken to be the last word. */
    size_t type_at = strlen(variant);
    while (type_at && !isupper((unsigned char)variant[type_at]))
        type_at--;
    return hs_format(arena, "apk/%.*s%s%s/%s.apk", (int)type_at, variant, type_at ? "/" : "",
                     with_dashes(arena, variant + type_at), stem);
}

hs_variant_build hs_variant_find_build(hs_arena *arena, const hs_module *module,
                                       const char *variant)
{
    const char *mapping = hs_format(arena, "mapping/%s/mapping.txt", variant);
    hs_variant_build build = {output_path(arena, module, expected_app(arena, module, variant)),
                              module->is_library ? NULL : output_path(arena, module, mapping)};
    outputs found = list_outputs(arena, module);
    for (size_t i = 0; i < found.count && !build.is_built; i++) {
        build.is_built = strcmp(found.items[i].variant, variant) == 0;
        if (build.is_built)
            build.app = found.items[i].path;
    }
    return build;
}
