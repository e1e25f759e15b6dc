#include "formats/art/find.h"

#include "formats/art/naming.h"
#include "formats/art/place.h"
#include "formats/dex/code.h"
#include "formats/dex/merged.h"

static void list_types(hs_art_finder *find)
{
    hs_arena *arena = find->types.arena = find->symbols->arena;
    const hs_app *app = find->symbols->app;
    size_t most = 0;
    for (uint32_t position = 0; position < app->dexes.count; position++)
        most += hs_app_dex_at(app, position)->types.count;
    hs_names_reserve(&find->types, most);
    HS_RESERVE(arena, &find->type_ids, most);
    for (uint32_t position = 0; position < app->dexes.count; position++) {
        const hs_dex *dex = hs_app_dex_at(app, position);
        for (uint32_t type = 0; type < dex->types.count; type++) {
            uint32_t number = hs_names_add(&find->types, dex->descriptors[type]);
            if (number == find->type_ids.count)
                HS_PUSH(arena, &find->type_ids, (hs_dex_refs){0});
            HS_PUSH(arena, &find->type_ids.items[number], (hs_dex_ref){position, type});
        }
    }
}

hs_dex_refs hs_art_find_type_ids(hs_art_finder *find, hs_text dex_descriptor)
{
    if (!find->types.arena)
        list_types(find);
    uint32_t number = hs_names_find(&find->types, dex_descriptor);
    return number == HS_NONE ? (hs_dex_refs){0} : find->type_ids.items[number];
}

bool hs_art_find_class(hs_art_finder *find, hs_text name)
{
    const hs_app *app = find->symbols->app;
    hs_text descriptor = hs_symbols_dex_type(find->symbols, name);
    hs_text element = hs_descriptor_element(descriptor);
    hs_dex_ref class = {0};
    find->found.count = 0;
    if (find->dialect == HS_DIALECT_PROFGEN) {
        hs_dex_refs ids = hs_art_find_type_ids(find, descriptor);
        for (size_t i = 0; i < ids.count; i++)
            if (hs_app_dex_at(app, ids.items[i].dex)->class_of_type[ids.items[i].index] != HS_NONE)
                HS_PUSH(find->symbols->arena, &find->found, ids.items[i]);
    } else if (element.size == 1 ? app->dexes.count > 0 : hs_app_find_class(&class, app, element)) {
        if (element.size == 1 || element.size < descriptor.size)
            class.index = hs_dex_find_type(hs_app_dex_at(app, class.dex), descriptor);
        HS_PUSH(find->symbols->arena, &find->found, class);
    } else if (find->dialect == HS_DIALECT_HOTSET &&
               hs_merged_find_class(&class, find->symbols, name)) {
        HS_PUSH(find->symbols->arena, &find->found, class);
    }
    return find->found.count > 0;
}

static void add_id(hs_art_finder *find, hs_dex_ref owner, const hs_method_name *in_dex)
{
    const hs_dex *dex = hs_app_dex_at(find->symbols->app, owner.dex);
    hs_dex_ref method = {owner.dex, hs_dex_find_method(dex, owner.index, in_dex)};
    if (method.index != HS_NONE)
        HS_PUSH(find->symbols->arena, &find->found, method);
}

static void add_ids(hs_art_finder *find, const hs_method_name *in_dex)
{
    hs_dex_ref class;
    if (find->dialect == HS_DIALECT_PROFGEN) {
        hs_dex_refs owners = hs_art_find_type_ids(find, in_dex->owner);
        for (size_t i = 0; i < owners.count; i++)
            add_id(find, owners.items[i], in_dex);
    } else if (hs_app_find_class(&class, find->symbols->app, in_dex->owner)) {
        add_id(find, class, in_dex);
    }
}

static void add_ids_named(hs_art_finder *find, hs_text name)
{
    hs_method_name parts;
    if (hs_method_name_split(&parts, hs_name_to_mutf8(find->symbols->arena, name)))
        add_ids(find, &parts);
}

/* A method that the app only calls keeps its name, but its types may have new ones. */
static void add_undefined_ids(hs_art_finder *find, hs_text name)
{
    hs_symbols *symbols = find->symbols;
    hs_buffer *renamed = &symbols->joined;
    hs_method_name parts;
    if (!hs_method_name_split(&parts, name))
        return;
    renamed->size = 0;
    hs_mapping_rename(renamed, symbols->mapping, parts.owner);
    hs_buffer_format(renamed, "->%.*s(", HS_SHOW(parts.name));
    hs_mapping_rename(renamed, symbols->mapping, parts.parameters);
    hs_buffer_char(renamed, ')');
    hs_mapping_rename(renamed, symbols->mapping, parts.result);
    add_ids_named(find, hs_buffer_view(renamed));
    if (find->found.count == 0)
        return;
    /* That spelling may be the new name of something else. */
    hs_art_name_id(&find->names, symbols, find->found.items[0]);
    if (!hs_text_equal(find->names.items[0], name))
        find->found.count = 0;
}

static void add_mapped_ids(hs_art_finder *find, hs_text name)
{
    hs_symbols *symbols = find->symbols;
    hs_symbols_find_method(&find->definitions, symbols, name);
    for (size_t i = 0; i < find->definitions.count; i++) {
        hs_dex_ref method = find->definitions.items[i];
        hs_method_name in_dex = hs_dex_method_name(hs_app_dex_at(symbols->app, method.dex),
                                                   method.index, &symbols->scratch);
        add_ids(find, &in_dex);
    }
    if (find->definitions.count == 0)
        add_undefined_ids(find, name);
}

bool hs_art_find_method(hs_art_finder *find, hs_text name)
{
    find->found.count = 0;
    if (find->dialect == HS_DIALECT_HOTSET)
        hs_symbols_find_method(&find->found, find->symbols, name);
    else if (find->symbols->mapping)
        add_mapped_ids(find, name);
    else
        add_ids_named(find, name);
    if (find->found.count == 0 && find->dialect == HS_DIALECT_HOTSET)
        hs_merged_add_methods(&find->found, find->symbols, name);
    return find->found.count > 0;
}

void hs_art_find_bound(hs_art_finder *find, const hs_entry *method)
{
    find->found.count = 0;
    if (method->place)
        HS_PUSH(find->symbols->arena, &find->found, hs_art_method_at(method->place));
    else
        hs_art_find_method(find, method->name);
}

void hs_art_find_calls(hs_art_finder *find, hs_dex_ref method, hs_text declared)
{
    const hs_dex *dex = hs_app_dex_at(find->symbols->app, method.dex);
    hs_code code = hs_code_of(dex, method.index);
    find->calls.count = 0;
    for (hs_instruction at; hs_code_next(&at, &code) && at.pc <= UINT16_MAX;) {
        if (!hs_instruction_dispatches(&at))
            continue;
        hs_text owner = dex->descriptors[hs_dex_id_at(&dex->methods, at.index).owner];
        hs_art_call call = {(uint16_t)at.pc, hs_symbols_source_type(find->symbols, owner)};
        if (declared.size == 0 || hs_text_equal(declared, call.declared))
            HS_PUSH(find->symbols->arena, &find->calls, call);
        if (declared.size == 0)
            return;
    }
}

uint32_t hs_art_find_inherited(hs_art_finder *find, hs_dex_ref method)
{
    const hs_dex *dex = hs_app_dex_at(find->symbols->app, method.dex);
    hs_method_name name = hs_dex_method_name(dex, method.index, &find->symbols->scratch);
    uint32_t type = hs_dex_id_at(&dex->methods, method.index).owner;
    /* The loop is bounded, because a damaged file can make a class its own ancestor. */
    for (size_t left = dex->classes.count;
         left > 0 && type != HS_NONE && dex->class_of_type[type] != HS_NONE; left--) {
        uint32_t declared = hs_dex_find_method(dex, type, &name);
        if (declared != HS_NONE && hs_dex_defines(dex, declared))
            return declared;
        type = hs_dex_class_at(dex, dex->class_of_type[type]).superclass;
    }
    return HS_NONE;
}
