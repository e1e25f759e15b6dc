/* Matches patterns against an app. hotset's dialect uses its definitions, and profgen's all its
 * method ids. */
#include "formats/art/index.h"
#include "formats/art/matcher.h"
#include "formats/art/naming.h"
#include "formats/dex/synthetic.h"

static bool has_code(const hs_app *app, hs_dex_ref method)
{
    const hs_dex *dex = hs_app_dex_at(app, method.dex);
    return hs_dex_defines(dex, method.index) && dex->code_offsets[method.index] != 0;
}

static hs_candidates defined_classes(hs_art_finder *find)
{
    hs_candidates candidates = {.names.arena = find->symbols->arena, .source = find};
    hs_symbols_list_classes(&find->names, find->symbols);
    for (size_t i = 0; i < find->names.count; i++)
        hs_candidates_add_class(&candidates, find->names.items[i]);
    return candidates;
}

/* A method has an id only if its name has one definition. */
static void list_definitions(hs_candidates *candidates, hs_text class)
{
    hs_art_finder *find = candidates->source;
    hs_symbols_list_methods(&find->names, find->symbols, class);
    for (size_t i = 0; i < find->names.count; i++) {
        bool is_code = false;
        hs_art_find_method(find, find->names.items[i]);
        for (size_t d = 0; d < find->found.count; d++)
            is_code = is_code || has_code(find->symbols->app, find->found.items[d]);
        hs_dex_ref id = find->found.count == 1 ? find->found.items[0] : (hs_dex_ref){HS_NONE};
        hs_candidates_add_method(candidates, find->names.items[i], id, is_code);
    }
}

void hs_art_matcher_open(hs_art_matcher *out, hs_symbols *symbols)
{
    *out = (hs_art_matcher){{symbols, HS_DIALECT_HOTSET}};
    out->candidates = defined_classes(&out->find);
    out->candidates.list_methods = list_definitions;
    out->candidates.matches = &out->matches;
}

void hs_art_match_pattern(hs_art_matcher *match, const hs_rule *pattern)
{
    hs_arena *arena = match->find.symbols->arena;
    hs_candidates_choose(&match->candidates, pattern);
    match->found.count = 0;
    for (size_t i = 0; i < match->matches.count; i++) {
        const hs_candidate_method *method = match->matches.items[i];
        if (method->id.dex != HS_NONE)
            HS_PUSH(arena, &match->found, method->id);
        else if (hs_art_find_method(&match->find, method->name))
            for (size_t d = 0; d < match->find.found.count; d++)
                HS_PUSH(arena, &match->found, match->find.found.items[d]);
    }
}

bool hs_art_expand(hs_profile *profile, hs_rule_lines *idle, const hs_rule_lines *patterns,
                   hs_symbols *symbols, hs_error *error)
{
    if (patterns->count == 0)
        return true;
    hs_art_finder find = {symbols, HS_DIALECT_HOTSET};
    hs_candidates candidates = defined_classes(&find);
    candidates.list_methods = list_definitions;
    for (size_t i = 0; i < patterns->count; i++)
        if (!hs_candidates_choose(&candidates, &patterns->items[i].rule) &&
            !hs_synthetic_is_possible(symbols, patterns->items[i].rule.name))
            HS_PUSH(profile->arena, idle, patterns->items[i]);
    hs_profile matched = {profile->arena};
    hs_candidates_collect(symbols->mapping ? &matched : profile, &candidates);
    /* These have the app's own numbers, as a recording has. */
    for (size_t i = 0; i < matched.entries.count; i++) {
        hs_entry *entry = &matched.entries.items[i];
        entry->has_app_numbers = hs_synthetic_is_numbered(symbols, entry->name);
    }
    hs_profile_unite(profile, &matched);
    return hs_candidates_check(&candidates, error);
}

static void add_ids_of(hs_candidates *candidates, hs_dex_ref owner)
{
    hs_art_finder *find = candidates->source;
    const hs_dex *dex = hs_app_dex_at(find->symbols->app, owner.dex);
    uint32_t end = hs_dex_first_method(dex, owner.index + 1);
    for (hs_dex_ref id = {owner.dex, hs_dex_first_method(dex, owner.index)}; id.index < end;
         id.index++) {
        hs_art_name_id(&find->names, find->symbols, id);
        for (size_t i = 0; i < find->names.count; i++)
            hs_candidates_add_method(candidates, find->names.items[i], id,
                                     has_code(find->symbols->app, id));
    }
}

static void list_ids(hs_candidates *candidates, hs_text class)
{
    hs_art_finder *find = candidates->source;
    hs_symbols *symbols = find->symbols;
    hs_dex_refs owners = hs_art_find_type_ids(find, hs_symbols_dex_type(symbols, class));
    for (size_t i = 0; i < owners.count; i++) {
        hs_dex_ref owner = owners.items[i];
        const hs_dex *dex = hs_app_dex_at(symbols->app, owner.dex);
        uint32_t end = hs_dex_first_method(dex, owner.index + 1);
        for (hs_dex_ref id = {owner.dex, hs_dex_first_method(dex, owner.index)}; id.index < end;
             id.index++) {
            hs_text member = hs_dex_string(dex, hs_dex_id_at(&dex->methods, id.index).name);
            hs_candidates_add_id(candidates, hs_name_to_utf8(symbols->arena, member), id,
                                 has_code(symbols->app, id));
        }
    }
}

static hs_text name_id(hs_candidates *candidates, hs_dex_ref id)
{
    hs_art_finder *find = candidates->source;
    hs_art_name_id(&find->names, find->symbols, id);
    return find->names.items[0];
}

static hs_candidates all_ids(hs_art_finder *find)
{
    hs_symbols *symbols = find->symbols;
    hs_candidates candidates = defined_classes(find);
    /* A shrinker moves methods between classes, so with a mapping they are all listed up front. */
    candidates.list_methods = symbols->mapping ? NULL : list_ids;
    candidates.name_method = name_id;
    for (uint32_t position = 0; position < symbols->app->dexes.count; position++) {
        const hs_dex *dex = hs_app_dex_at(symbols->app, position);
        for (uint32_t type = 0; type < dex->types.count; type++) {
            if (symbols->mapping)
                add_ids_of(&candidates, (hs_dex_ref){position, type});
            else if (dex->class_of_type[type] == HS_NONE)
                hs_candidates_add_class(&candidates,
                                        hs_symbols_source_type(symbols, dex->descriptors[type]));
        }
    }
    return candidates;
}

bool hs_art_index_patterns(size_t *idle_count, hs_art_indexer *index, const hs_rule_lines *patterns,
                           hs_error *error)
{
    if (patterns->count == 0)
        return true;
    hs_candidates candidates = all_ids(&index->find);
    for (size_t i = 0; i < patterns->count; i++)
        *idle_count += !hs_candidates_choose(&candidates, &patterns->items[i].rule);
    for (size_t i = 0; i < candidates.classes.count; i++) {
        const hs_candidate *class = &candidates.classes.items[i];
        if (class->is_chosen)
            hs_art_index_class(index, class->name);
        for (size_t m = 0; m < class->methods.count; m++)
            if (class->methods.items[m].flags)
                hs_art_index_method(index, class->methods.items[m].id,
                                    class->methods.items[m].flags);
    }
    return hs_candidates_check(&candidates, error);
}
