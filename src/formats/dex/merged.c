#include "formats/dex/merged.h"

enum { MOST_MEMBERS = 4096 }; /* that are searched for one name */

bool hs_merged_find_class(hs_dex_ref *out, const hs_symbols *symbols, hs_text source_descriptor)
{
    const hs_links *links = &symbols->links;
    uint32_t owner =
        symbols->mapping ? hs_names_find(&links->owner_names, source_descriptor) : HS_NONE;
    if (owner == HS_NONE)
        return false;
    *out = links->owners.items[owner].merged;
    return out->dex != HS_NONE;
}

static size_t count_parameters(const hs_method_name *method)
{
    size_t count = 0;
    for (hs_text rest = method->parameters; rest.size; count++)
        hs_descriptor_take(&rest);
    return count;
}

/* It has its parameters widened and reordered, and one more for the class's id. Where R8 has
 * inlined the superclass's constructor into it, the mapping may give it that one's name. */
static bool is_shared_constructor(const hs_symbols *symbols, hs_dex_ref method,
                                  const hs_method_name *own, const hs_method_name *wanted)
{
    const hs_dex *dex = hs_app_dex_at(symbols->app, method.dex);
    hs_dex_proto proto =
        hs_dex_proto_at(&dex->protos, hs_dex_id_at(&dex->methods, method.index).shape);
    size_t count = count_parameters(own);
    bool is_synthesized = hs_links_traits(&symbols->links, method) == HS_LINK_SYNTHESIZED;
    bool takes_id = hs_dex_parameter_types(dex->bytes, proto).bytes.size / 2 == count + 1;
    return hs_text_is(own->name, "<init>") && (is_synthesized || takes_id) &&
           count == count_parameters(wanted) + is_synthesized;
}

static bool has_same_signature(const hs_method_name *own, const hs_method_name *wanted)
{
    return hs_text_equal(own->parameters, wanted->parameters) &&
           hs_text_equal(own->result, wanted->result);
}

void hs_merged_add_methods(hs_dex_refs *out, const hs_symbols *symbols, hs_text name)
{
    hs_method_name wanted;
    hs_dex_ref class;
    if (!symbols->mapping || !hs_method_name_split(&wanted, name) ||
        !hs_merged_find_class(&class, symbols, wanted.owner))
        return;
    const hs_dex *dex = hs_app_dex_at(symbols->app, class.dex);
    hs_dex_members member = hs_dex_members_of(dex, dex->class_of_type[class.index]);
    for (size_t left = MOST_MEMBERS; left > 0 && hs_dex_members_next(&member); left--) {
        hs_dex_ref method = {class.dex, member.index};
        unsigned traits =
            member.kind < HS_DIRECT_METHOD ? 0 : hs_links_traits(&symbols->links, method);
        if (!traits)
            continue;
        hs_method_name own = hs_links_own_name(&symbols->links, method);
        if (hs_text_equal(own.name, wanted.name) &&
            (member.kind == HS_VIRTUAL_METHOD
                 ? has_same_signature(&own, &wanted)
                 : is_shared_constructor(symbols, method, &own, &wanted)))
            HS_PUSH(symbols->arena, out, method);
    }
}
