#include "formats/coreclr/trace/builds.h"

#include "base/sort.h"
#include "formats/cil/code.h"
#include "formats/cil/generated.h"

/* NULL if the app has no such assembly. */
static hs_build_difference *difference_of(const hs_trace_builds *builds, hs_text assembly)
{
    uint32_t number = hs_names_find(&builds->binder.app->names, assembly);
    return number == HS_NONE ? NULL : &builds->differences[number];
}

hs_trace_builds hs_trace_builds_new(hs_arena *arena, const hs_trace_catalog *catalog,
                                    const hs_assemblies *app)
{
    hs_trace_builds builds = {hs_coreclr_binder_new(arena, app),
                              HS_NEW(arena, hs_build_difference, app->first_named.count),
                              {arena},
                              {arena}};
    for (size_t i = 0; i < catalog->modules.all.count; i++) {
        const hs_traced_module *module = catalog->modules.all.items[i].item;
        const hs_assembly *own =
            hs_assemblies_named(app, hs_trace_module_assembly(catalog, module));
        if (!own || !module->pdb.size)
            continue;
        hs_build_difference *difference = difference_of(&builds, own->name);
        difference->has_same_pdb |= hs_metadata_has_pdb(&own->metadata, module->pdb);
        difference->has_other_pdb = !difference->has_same_pdb;
    }
    return builds;
}

/* Stands for the method in whose source this one's code is, with all its overloads. */
static hs_text key_of_source(hs_trace_builds *builds, const hs_coreclr_method *method)
{
    hs_text nested = method->type.name, outermost = hs_text_cut(&nested, '/');
    hs_text source = hs_generated_source(method->name);
    source = source.size ? source : hs_generated_source(hs_text_after_last(nested, '/'));
    source = source.size ? source : method->name;
    builds->key.size = 0;
    hs_buffer_format(&builds->key, "[%.*s]%.*s::%.*s", HS_SHOW(method->type.assembly),
                     HS_SHOW(outermost), HS_SHOW(source));
    return hs_buffer_view(&builds->key);
}

void hs_trace_builds_compare_method(hs_trace_builds *builds, const hs_coreclr_method *method,
                                    const hs_traced_method *traced)
{
    hs_build_difference *difference = difference_of(builds, method->type.assembly);
    if (!difference)
        return;
    const hs_type_def *type = hs_coreclr_find_overloads(&builds->binder, method);
    bool has_token = !traced->token, has_size = false;
    for (size_t i = 0; i < builds->binder.overloads.count; i++) {
        uint32_t row = builds->binder.overloads.items[i].method.row;
        size_t size = hs_il_of(&type->assembly->metadata, row).bytes.size;
        has_token = has_token || row == hs_token_row(traced->token);
        /* The runtime makes the IL of a method that has none. */
        has_size = has_size || !traced->il_size || !size || size == traced->il_size;
    }
    difference->has_other_tokens |= builds->binder.overloads.count && !has_token;
    /* It also replaces the IL of some of its own, so the same symbols count for more than sizes. */
    if (has_size || difference->has_same_pdb)
        return;
    difference->has_other_code = true;
    hs_names_add_copy(&builds->changed, key_of_source(builds, method));
}

static const hs_type_def *type_at(const hs_trace_builds *builds, hs_text assembly, uint32_t token)
{
    const hs_assembly *own = hs_assemblies_named(builds->binder.app, assembly);
    uint32_t row = hs_token_row(token);
    return own && row && row <= own->metadata.tables[HS_TABLE_TYPE_DEF].row_count ? &own->types[row]
                                                                                  : NULL;
}

void hs_trace_builds_compare_type(hs_trace_builds *builds, const hs_coreclr_type *type,
                                  uint32_t token)
{
    hs_build_difference *difference = difference_of(builds, type->assembly);
    const hs_type_def *own = type_at(builds, type->assembly, token);
    if (own && hs_text_equal(hs_type_plain_name(own), type->name))
        difference->last_same_type = HS_MAX(difference->last_same_type, own->row);
    else if (difference)
        difference->has_other_tokens = true;
}

/* A type that is added or removed moves all that follow it. So in another build, a row holds only
 * up to the last one that is known to. */
const hs_type_def *hs_trace_builds_find_type(const hs_trace_builds *builds, hs_text assembly,
                                             uint32_t token)
{
    const hs_build_difference *difference = difference_of(builds, assembly);
    const hs_type_def *own = type_at(builds, assembly, token);
    if (!own || difference->has_other_tokens || !hs_type_is_value(own))
        return NULL;
    bool is_other_build = difference->has_other_pdb || difference->has_other_code;
    return is_other_build && own->row > difference->last_same_type ? NULL : own;
}

bool hs_trace_builds_doubt(hs_trace_builds *builds, const hs_coreclr_method *method)
{
    return builds->changed.texts.count && hs_generated_is_lambda(method->name) &&
           hs_names_find(&builds->changed, key_of_source(builds, method)) != HS_NONE;
}

hs_texts hs_trace_builds_list(const hs_trace_builds *builds, bool in_code)
{
    const hs_texts *all = &builds->binder.app->names.texts;
    hs_texts names = {0};
    for (size_t i = 0; i < all->count; i++) {
        hs_build_difference found = builds->differences[i];
        if (found.has_other_code || (!in_code && (found.has_other_pdb || found.has_other_tokens)))
            HS_PUSH(builds->key.arena, &names, all->items[i]);
    }
    HS_SORT_TEXTS(&names);
    return names;
}
