#include "formats/dex/mapping_fit.h"

/* Fewer mismatched methods or classes than this prove nothing. */
enum { LEAST_EVIDENCE = 20 };

typedef struct share {
    size_t part, all;
} share;

/* R8 leaves the id of its mapping in a string of each dex file. */
static hs_text mapping_id(const hs_dex *dex)
{
    const hs_text key = HS_TEXT("\"pg-map-id\":\"");
    hs_text marker = hs_dex_find_string(dex, HS_TEXT("~~R8{"));
    hs_text rest = hs_text_from(marker, hs_text_search(marker, key) + key.size);
    return hs_text_cut(&rest, '"');
}

/* Returns the mapping's id if any dex file has it, and otherwise another id that the app has, or an
 * empty text. */
static hs_text app_id(const hs_app *app, const hs_mapping *mapping)
{
    hs_text found = {0};
    for (uint32_t i = 0; i < app->dexes.count && !hs_text_equal(found, mapping->id); i++) {
        hs_text id = mapping_id(hs_app_dex_at(app, i));
        found = id.size ? id : found;
    }
    return found;
}

static void count_missing(share *missing, hs_arena *scratch, const hs_mapped_class *class,
                          const hs_dex *dex, uint32_t type)
{
    hs_names names = {scratch};
    uint32_t end = hs_dex_first_method(dex, type + 1);
    for (uint32_t method = hs_dex_first_method(dex, type); method < end; method++)
        hs_names_add(&names, hs_dex_string(dex, hs_dex_id_at(&dex->methods, method).name));
    for (size_t i = 0; i < class->methods.count; i++)
        missing->part += hs_names_find(&names, class->methods.items[i].new_name) == HS_NONE;
    missing->all += class->methods.count;
}

/* Every build has classes called a, b and c, but they have other methods in each. */
static share find_missing_methods(const hs_app *app, const hs_mapping *mapping)
{
    hs_arena *scratch = hs_arena_new();
    share missing = {0};
    for (size_t i = 0; i < app->classes.count; i++) {
        const hs_mapped_class *class =
            hs_mapping_find_renamed(mapping, app->class_names.texts.items[i]);
        hs_dex_ref type = app->classes.items[i];
        if (class)
            count_missing(&missing, scratch, class, hs_app_dex_at(app, type.dex), type.index);
    }
    hs_arena_free(scratch);
    return missing;
}

/* Returns why the mapping seems to be for another build, or NULL. A correct mapping can leave out
 * any class that kept its name, but the app has most of the classes that it lists. */
static const char *doubt_by_names(hs_arena *arena, const hs_app *app, const hs_mapping *mapping)
{
    size_t known = 0;
    for (size_t i = 0; i < app->classes.count; i++)
        known += hs_mapping_find_renamed(mapping, app->class_names.texts.items[i]) != NULL;
    if (known < mapping->classes.count / 10 && known <= app->classes.count / 2)
        return hs_format(arena, "the app has %zu of its %zu classes", known,
                         mapping->classes.count);
    share missing = find_missing_methods(app, mapping);
    if (missing.part < LEAST_EVIDENCE || missing.part < missing.all / 4)
        return NULL;
    return hs_format(arena, "the app's classes lack %zu of the %zu methods that it lists for them",
                     missing.part, missing.all);
}

static void warn_if_cut(const hs_app *app, const hs_mapping *mapping)
{
    size_t unlisted = 0;
    for (size_t i = 0; i < app->classes.count; i++) {
        hs_text name = app->class_names.texts.items[i];
        unlisted += hs_descriptor_looks_minified(name) && !hs_mapping_find_renamed(mapping, name);
    }
    if (unlisted >= LEAST_EVIDENCE && unlisted > app->classes.count / 20)
        hs_warn("%s seems to be cut off: %zu of the app's classes look minified and are not in it, "
                "so they keep their short names",
                mapping->path, unlisted);
}

bool hs_mapping_check_fit(const hs_mapping *mapping, const hs_app *app, hs_error *error)
{
    hs_arena *arena = mapping->new_names.arena;
    hs_text id = app_id(app, mapping);
    const char *doubt = NULL;
    if (id.size == 0)
        doubt = doubt_by_names(arena, app, mapping);
    else if (!hs_text_equal(id, mapping->id))
        doubt = hs_format(arena, "its pg_map_id is %.*s; the app's is %.*s", HS_SHOW(mapping->id),
                          HS_SHOW(id));
    if (!doubt) {
        warn_if_cut(app, mapping);
        return true;
    }
    hs_error_set(error, HS_BAD_INPUT, "%s is the mapping of another build than %s", mapping->path,
                 app->dexes.items[0].source->file.path);
    hs_error_set_detail(error, "%s", doubt);
    return hs_hint(error, "give the mapping.txt that was written with this very app");
}
