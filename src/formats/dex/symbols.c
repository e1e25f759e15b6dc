#include "formats/dex/symbols.h"

#include "base/sort.h"
#include "formats/dex/mapping_fit.h"

bool hs_symbols_open(hs_symbols *out, hs_arena *arena, const hs_app *app, const hs_mapping *mapping,
                     hs_error *error)
{
    *out = (hs_symbols){arena, app, mapping, .scratch.arena = arena, .joined.arena = arena};
    if (mapping && !hs_mapping_check_fit(mapping, app, error))
        return false;
    if (mapping)
        hs_links_make(&out->links, arena, app, mapping);
    return true;
}

/* `descriptor` with another class as its element. */
static hs_text with_element(hs_symbols *symbols, hs_text descriptor, hs_text element)
{
    int depth = (int)(descriptor.size - hs_descriptor_element(descriptor).size);
    if (depth == 0)
        return element;
    return hs_text_of(
        hs_format(symbols->arena, "%.*s%.*s", depth, descriptor.data, HS_SHOW(element)));
}

hs_text hs_symbols_source_type(hs_symbols *symbols, hs_text dex_descriptor)
{
    hs_text descriptor = hs_name_to_utf8(symbols->arena, dex_descriptor);
    const hs_mapped_class *class =
        symbols->mapping
            ? hs_mapping_find_renamed(symbols->mapping, hs_descriptor_element(descriptor))
            : NULL;
    return class ? with_element(symbols, descriptor, class->source) : descriptor;
}

static bool defines(hs_symbols *symbols, hs_text descriptor)
{
    hs_dex_ref ignored;
    return hs_app_find_class(&ignored, symbols->app, hs_name_to_mutf8(symbols->arena, descriptor));
}

/* Returns an empty text if the class is gone and another class has been given its name. */
static hs_text renamed_class(hs_symbols *symbols, hs_text source)
{
    const hs_mapped_class *class = hs_mapping_find_source(symbols->mapping, source);
    if (class && defines(symbols, class->renamed))
        return class->renamed;
    uint32_t owner = hs_names_find(&symbols->links.owner_names, source);
    if (owner != HS_NONE && symbols->links.owners.items[owner].host.size)
        return symbols->links.owners.items[owner].host;
    const hs_mapped_class *other = hs_mapping_find_renamed(symbols->mapping, source);
    return other && other != class ? HS_TEXT("") : source;
}

hs_text hs_symbols_dex_type(hs_symbols *symbols, hs_text source_descriptor)
{
    if (!symbols->mapping)
        return hs_name_to_mutf8(symbols->arena, source_descriptor);
    hs_text element = renamed_class(symbols, hs_descriptor_element(source_descriptor));
    if (element.size == 0)
        return element;
    return hs_name_to_mutf8(symbols->arena, with_element(symbols, source_descriptor, element));
}

static hs_text spell(hs_symbols *symbols, const hs_dex *dex, uint32_t method)
{
    hs_method_name name = hs_dex_method_name(dex, method, &symbols->scratch);
    symbols->joined.size = 0;
    if (symbols->mapping)
        hs_links_write_unlisted(&symbols->joined, symbols->mapping, &name);
    else
        hs_method_name_write(&symbols->joined, &name);
    return hs_name_to_utf8(symbols->arena,
                           hs_text_copy(symbols->arena, hs_buffer_view(&symbols->joined)));
}

void hs_symbols_name_method(hs_texts *out, hs_symbols *symbols, hs_dex_ref method)
{
    const hs_links *links = &symbols->links;
    uint32_t at = symbols->mapping ? links->first_of_method[method.dex][method.index] : HS_NONE;
    out->count = 0;
    for (; at != HS_NONE; at = links->all.items[at].next_of_method)
        HS_PUSH(symbols->arena, out, links->names.texts.items[links->all.items[at].name]);
    if (out->count == 0)
        HS_PUSH(symbols->arena, out,
                spell(symbols, hs_app_dex_at(symbols->app, method.dex), method.index));
}

bool hs_symbols_find_dex_class(hs_dex_ref *out, hs_symbols *symbols, hs_text dex_descriptor)
{
    if (!symbols->last_descriptor.size ||
        !hs_text_equal(dex_descriptor, symbols->last_descriptor)) {
        if (!hs_app_find_class(&symbols->last_class, symbols->app, dex_descriptor))
            return false;
        symbols->last_descriptor = hs_app_dex_at(symbols->app, symbols->last_class.dex)
                                       ->descriptors[symbols->last_class.index];
    }
    *out = symbols->last_class;
    return true;
}

void hs_symbols_find_method(hs_dex_refs *out, hs_symbols *symbols, hs_text name)
{
    const hs_links *links = &symbols->links;
    out->count = 0;
    if (symbols->mapping) {
        uint32_t number = hs_names_find(&links->names, name);
        for (uint32_t at = number == HS_NONE ? HS_NONE : links->first_of_name.items[number];
             at != HS_NONE; at = links->all.items[at].next_of_name)
            HS_PUSH(symbols->arena, out, links->all.items[at].method);
        return;
    }
    hs_method_name parts;
    hs_dex_ref class, found;
    if (hs_method_name_split(&parts, hs_name_to_mutf8(symbols->arena, name)) &&
        hs_symbols_find_dex_class(&class, symbols, parts.owner) &&
        hs_app_find_member(&found, symbols->app, class, &parts))
        HS_PUSH(symbols->arena, out, found);
}

bool hs_symbols_knows_class(hs_symbols *symbols, hs_text source_descriptor)
{
    const hs_mapping *mapping = symbols->mapping;
    if (!mapping)
        return defines(symbols, source_descriptor);
    symbols->scratch.size = 0;
    hs_descriptor_to_java(&symbols->scratch, source_descriptor);
    return hs_mapping_find_source(mapping, source_descriptor) ||
           hs_names_find(&symbols->links.owner_names, source_descriptor) != HS_NONE ||
           hs_names_find(&mapping->inlined_classes, hs_buffer_view(&symbols->scratch)) != HS_NONE;
}

void hs_symbols_list_classes(hs_texts *out, hs_symbols *symbols)
{
    const hs_texts *all =
        symbols->mapping ? &symbols->links.owner_names.texts : &symbols->app->class_names.texts;
    out->count = 0;
    for (size_t i = 0; i < all->count; i++)
        HS_PUSH(symbols->arena, out, hs_name_to_utf8(symbols->arena, all->items[i]));
    HS_SORT_TEXTS(out);
}

void hs_symbols_list_methods(hs_texts *out, hs_symbols *symbols, hs_text source_descriptor)
{
    const hs_links *links = &symbols->links;
    hs_dex_ref class;
    out->count = 0;
    if (symbols->mapping) {
        uint32_t owner = hs_names_find(&links->owner_names, source_descriptor);
        for (uint32_t at = owner == HS_NONE ? HS_NONE : links->owners.items[owner].first_link;
             at != HS_NONE; at = links->all.items[at].next_of_owner)
            HS_PUSH(symbols->arena, out, links->names.texts.items[links->all.items[at].name]);
    } else if (hs_app_find_class(&class, symbols->app,
                                 hs_name_to_mutf8(symbols->arena, source_descriptor))) {
        const hs_dex *dex = hs_app_dex_at(symbols->app, class.dex);
        uint32_t end = hs_dex_first_method(dex, class.index + 1);
        for (uint32_t method = hs_dex_first_method(dex, class.index); method < end; method++)
            if (hs_dex_defines(dex, method))
                HS_PUSH(symbols->arena, out, spell(symbols, dex, method));
    }
}
