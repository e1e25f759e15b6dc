#include "formats/coreclr/trace/arguments.h"

#include "base/hash.h"
#include "base/limits.h"

/* For one method. Types share their arguments by id, so a few could unfold to any number. */
enum { MOST_TYPES = 1000 };

static uint64_t key_of(const hs_traced_type *type)
{
    return hs_hash((hs_bytes){(const char *)&type->token, sizeof type->token}, type->module);
}

static bool is_shared(const hs_traced_type *type)
{
    return type->element != HS_CIL_VALUE_TYPE && !hs_cil_primitive_name(type->element);
}

void hs_trace_arguments_learn(hs_trace_arguments *known, hs_coreclr_type *type, uint64_t id)
{
    const hs_traced_type *traced = hs_map_find(&known->catalog->types, id);
    if (!traced || traced->arguments.size != type->arguments.count * 8)
        return;
    hs_text assembly = hs_trace_assembly_of(known->catalog, traced->module);
    if (hs_text_is(type->assembly, HS_UNTOLD) && assembly.size)
        type->assembly = assembly;
    if (!hs_map_find(&known->names, key_of(traced))) {
        *HS_MAP_ITEM(known->arena, hs_text, &known->names, key_of(traced)) =
            hs_text_copy(known->arena, type->name);
        known->primitives |= 1U << hs_cil_primitive_element(type->name);
        hs_trace_builds_compare_type(known->builds, type, traced->token);
    }
    hs_cursor ids = hs_cursor_of(traced->arguments);
    for (size_t i = 0; i < type->arguments.count; i++) {
        uint64_t inner = hs_cursor_u64(&ids);
        const hs_traced_type *argument = hs_map_find(&known->catalog->types, inner);
        if (argument && is_shared(argument))
            type->arguments.items[i] = hs_coreclr_shared_type();
        else
            hs_trace_arguments_learn(known, &type->arguments.items[i], inner);
    }
}

static bool has_own_name(const hs_type_def *type, hs_text own_name)
{
    return hs_text_equal(hs_text_after_last(hs_type_plain_name(type), '/'), own_name);
}

/* The name of the assembly's only type with that name of its own. Otherwise it is empty. */
static hs_text find_by_own_name(hs_trace_arguments *known, hs_text assembly, hs_text own_name)
{
    const hs_assembly *own = hs_assemblies_named(known->builds->binder.app, assembly);
    uint32_t rows = own ? own->metadata.tables[HS_TABLE_TYPE_DEF].row_count : 0, count = 0;
    hs_text found = HS_TEXT("");
    for (uint32_t row = 1; row <= rows; row++)
        if (has_own_name(&own->types[row], own_name) && count++ == 0)
            found = hs_type_plain_name(&own->types[row]);
    known->size += rows;
    return count == 1 ? found : HS_TEXT("");
}

static hs_text find_name(hs_trace_arguments *known, const hs_traced_type *traced, hs_text assembly)
{
    const hs_type_def *own = hs_trace_builds_find_type(known->builds, assembly, traced->token);
    hs_coreclr_type told;
    bool is_told = hs_coreclr_type_parse(&told, known->arena, traced->own_name);
    if (own && (!is_told || has_own_name(own, told.name)))
        return hs_type_plain_name(own);
    /* Only a type that is not nested has a namespace. */
    hs_text name = !is_told                      ? HS_TEXT("")
                   : hs_text_has(told.name, '.') ? told.name
                                                 : find_by_own_name(known, assembly, told.name);
    if (name.size)
        return name;
    /* An enum of the core library looks the same. To take it for its integer compiles one instance
     * too many at worst, and the other choice would lose one. */
    const char *primitive = hs_cil_primitive_name(traced->element);
    if (primitive && hs_text_is(assembly, HS_CORE_LIBRARY) && !traced->own_name.size &&
        !(known->primitives >> traced->element & 1))
        return hs_text_of(primitive);
    return hs_text_of(hs_format(known->arena, HS_UNTOLD "%08x", traced->token));
}

static hs_coreclr_types name_all(hs_trace_arguments *known, hs_arena *arena, hs_bytes ids,
                                 unsigned depth);

static hs_coreclr_type name_one(hs_trace_arguments *known, hs_arena *arena, uint64_t id,
                                unsigned depth)
{
    const hs_traced_type *traced = hs_map_find(&known->catalog->types, id);
    if (traced && is_shared(traced))
        return hs_coreclr_shared_type();
    hs_text assembly = traced ? hs_trace_assembly_of(known->catalog, traced->module) : HS_TEXT("");
    if (!assembly.size || depth + 1 == HS_MAX_TYPE_DEPTH)
        return (hs_coreclr_type){.name = HS_TEXT(HS_UNTOLD)};
    hs_text *name = HS_MAP_ITEM(known->arena, hs_text, &known->names, key_of(traced));
    *name = name->size ? *name : find_name(known, traced, assembly);
    known->size += assembly.size + name->size;
    known->lacks_name |= hs_text_starts(*name, HS_TEXT(HS_UNTOLD)) &&
                         hs_assemblies_have(known->builds->binder.app, assembly);
    if (hs_cil_primitive_element(*name))
        return (hs_coreclr_type){.name = *name};
    return (hs_coreclr_type){assembly, *name, name_all(known, arena, traced->arguments, depth + 1)};
}

static hs_coreclr_types name_all(hs_trace_arguments *known, hs_arena *arena, hs_bytes ids,
                                 unsigned depth)
{
    size_t count = ids.size / 8;
    if (count > known->types_left)
        return hs_coreclr_untold_arguments(arena);
    known->types_left -= count;
    hs_coreclr_types types = {HS_NEW(arena, hs_coreclr_type, count), count};
    hs_cursor in = hs_cursor_of(ids);
    for (size_t i = 0; i < count; i++)
        types.items[i] = name_one(known, arena, hs_cursor_u64(&in), depth);
    return types;
}

hs_coreclr_types hs_trace_arguments_name(hs_trace_arguments *known, hs_arena *arena, hs_bytes ids)
{
    known->types_left = MOST_TYPES;
    known->lacks_name = false;
    return name_all(known, arena, ids, 0);
}
