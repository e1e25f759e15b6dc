#include "compat/profgen/listing.h"

#include "formats/art/naming.h"

typedef struct lister {
    hs_buffer *out;
    hs_symbols *symbols;
    hs_art_profile adopted; /* numbered as the app's dex files */
    hs_texts names;
    hs_text invalid; /* a name that would not read back as one rule */
    size_t extra_count;
} lister;

static void write_rule(lister *list, unsigned flags, hs_text name, bool is_valid)
{
    hs_buffer_string(list->out, hs_flags_spell(flags));
    hs_buffer_text(list->out, name);
    hs_buffer_char(list->out, '\n');
    list->invalid = is_valid ? list->invalid : name;
}

static void list_classes(lister *list, uint32_t position)
{
    const hs_dex *dex = hs_app_dex_at(list->symbols->app, position);
    HS_EACH_BIT (type, &list->adopted.dexes.items[position].classes) {
        if (type >= dex->types.count) {
            list->extra_count++;
            continue;
        }
        hs_text name = hs_symbols_source_type(list->symbols, dex->descriptors[type]);
        write_rule(list, 0, name, hs_descriptor_is_valid(name));
    }
}

/* Each pass takes the methods that have one of its flags and are not listed yet. A 0 ends them. */
static void list_methods(lister *list, uint32_t position, const unsigned *passes)
{
    const hs_art_dex *entry = &list->adopted.dexes.items[position];
    for (unsigned listed = 0; *passes; listed |= *passes++) {
        hs_bits methods = hs_art_methods_with(list->adopted.arena, entry, *passes);
        HS_EACH_BIT (method, &methods) {
            unsigned flags = hs_art_flags_of(entry, method) & HS_ALL_FLAGS;
            if (flags & listed)
                continue;
            hs_art_name_id(&list->names, list->symbols, (hs_dex_ref){position, method});
            for (size_t i = 0; i < list->names.count; i++) {
                hs_text name = list->names.items[i];
                hs_method_name parts;
                write_rule(list, flags, name,
                           hs_method_name_split(&parts, name) && hs_method_name_is_valid(&parts));
            }
        }
    }
}

static bool adopt(lister *list, const hs_art_profile *profile, const char *path, hs_error *error)
{
    const hs_app *app = list->symbols->app;
    if (profile->dexes.count && !app->dexes.count)
        return hs_fail(error, HS_BAD_INPUT, "%s is the profile of an app that has code", path);
    for (size_t i = 0; i < profile->dexes.count; i++)
        if (hs_art_match_dex(app, profile, &profile->dexes.items[i]) == HS_NONE)
            return hs_art_fail_for_build(error, app, &profile->dexes.items[i], path);
    list->adopted = hs_art_profile_of_app(list->symbols->arena, app);
    return hs_art_adopt(&list->adopted, app, profile, error) || hs_fail_in(error, "%s", path);
}

bool hs_profgen_list(hs_buffer *out, hs_symbols *symbols, const hs_art_profile *profile,
                     hs_profgen_order order, const char *path, hs_error *error)
{
    static const unsigned by_index[] = {HS_ALL_FLAGS, 0}, hot_first[] = {HS_HOT, HS_ALL_FLAGS, 0},
                          hot_last[] = {HS_STARTUP, HS_POST_STARTUP, HS_HOT, 0};
    lister list = {out, symbols};
    if (!adopt(&list, profile, path, error))
        return false;
    for (uint32_t position = 0; position < list.adopted.dexes.count; position++) {
        if (order == HS_PROFGEN_CLASSES_FIRST) {
            list_classes(&list, position);
            list_methods(&list, position, by_index);
        } else {
            list_methods(&list, position, profile->version < HS_ART_015 ? hot_first : hot_last);
            list_classes(&list, position);
        }
        if (list.invalid.size)
            return hs_fail(error, HS_BAD_INPUT, "%s has an invalid name: %.*s",
                           symbols->app->dexes.items[position].source->file.path,
                           HS_SHOW(list.invalid));
    }
    size_t cache_count = hs_art_measure(profile).caches;
    if (list.extra_count || cache_count)
        hs_note("%s: left out are %s, and %s with no type id; `hotset convert --to text-profman` "
                "keeps them",
                path, hs_format_noun(symbols->arena, cache_count, "inline cache"),
                hs_format_noun(symbols->arena, list.extra_count, "class"));
    return true;
}
