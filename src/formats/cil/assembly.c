#include "formats/cil/assembly.h"

#include "base/limits.h"
#include "base/sort.h"

static bool fail_for(hs_error *error, const char *cause)
{
    return hs_fail(error, HS_BAD_INPUT, "bad .NET assembly: %s", cause);
}

/* A type's methods are the rows from its first up to the next type's first. */
static uint32_t first_method(const hs_metadata *metadata, uint32_t type)
{
    if (type <= metadata->tables[HS_TABLE_TYPE_DEF].row_count)
        return hs_metadata_cell(metadata, HS_TABLE_TYPE_DEF, type, HS_TYPE_DEF_METHODS);
    uint32_t pointers = metadata->tables[HS_TABLE_METHOD_PTR].row_count;
    return (pointers ? pointers : metadata->tables[HS_TABLE_METHOD_DEF].row_count) + 1;
}

uint32_t hs_assembly_outer_type(const hs_assembly *assembly, uint32_t token)
{
    uint32_t row = hs_token_row(token);
    if (hs_token_table(token) == HS_TABLE_TYPE_DEF)
        return assembly->types[row].outer ? hs_token(HS_TABLE_TYPE_DEF, assembly->types[row].outer)
                                          : 0;
    uint32_t scope =
        hs_metadata_cell(&assembly->metadata, HS_TABLE_TYPE_REF, row, HS_TYPE_REF_SCOPE);
    return hs_token_table(scope) == HS_TABLE_TYPE_REF ? scope : 0;
}

hs_text hs_assembly_of_outermost(const hs_assembly *assembly, uint32_t token)
{
    const hs_metadata *metadata = &assembly->metadata;
    if (hs_token_table(token) == HS_TABLE_TYPE_DEF)
        return assembly->name;
    uint32_t scope =
        hs_metadata_cell(metadata, HS_TABLE_TYPE_REF, hs_token_row(token), HS_TYPE_REF_SCOPE);
    return hs_token_table(scope) == HS_TABLE_ASSEMBLY_REF
               ? hs_metadata_string(metadata, HS_TABLE_ASSEMBLY_REF, hs_token_row(scope),
                                    HS_ASSEMBLY_REF_NAME)
               : assembly->name;
}

/* `column` is that of the name or of the namespace. Empty if the token is no TypeDef or TypeRef. */
static hs_text type_string(const hs_assembly *assembly, uint32_t token, int column)
{
    int table = hs_token_table(token);
    return table == HS_TABLE_TYPE_DEF || table == HS_TABLE_TYPE_REF
               ? hs_metadata_string(&assembly->metadata, table, hs_token_row(token), column)
               : HS_TEXT("");
}

static bool is_named_type(const hs_assembly *assembly, uint32_t token)
{
    return type_string(assembly, token, HS_TYPE_NAME).size && hs_token_row(token) &&
           hs_token_row(token) <= assembly->metadata.tables[hs_token_table(token)].row_count;
}

void hs_assembly_spell_own_name(hs_buffer *out, const hs_assembly *assembly, uint32_t token)
{
    hs_text space = type_string(assembly, token, HS_TYPE_NAMESPACE);
    hs_buffer_text(out, space);
    hs_buffer_string(out, space.size ? "." : "");
    hs_buffer_text(out, type_string(assembly, token, HS_TYPE_NAME));
}

static hs_text spell_type(hs_buffer *out, const hs_assembly *assembly, uint32_t token,
                          unsigned depth)
{
    if (depth > HS_MAX_TYPE_DEPTH || !is_named_type(assembly, token))
        return HS_TEXT("");
    uint32_t outer = hs_assembly_outer_type(assembly, token);
    hs_text home = outer ? spell_type(out, assembly, outer, depth + 1)
                         : hs_assembly_of_outermost(assembly, token);
    hs_buffer_string(out, outer ? "/" : "");
    hs_assembly_spell_own_name(out, assembly, token);
    return home;
}

hs_text hs_assembly_spell_type(hs_buffer *out, const hs_assembly *assembly, uint32_t token)
{
    return spell_type(out, assembly, token, 0);
}

/* Writes a TypeDef's name as hs_type_def has it. False if it has none. */
static bool spell_definition(hs_buffer *out, const hs_assembly *assembly, uint32_t row)
{
    uint32_t outermost = row;
    for (int depth = 0; depth < HS_MAX_TYPE_DEPTH && assembly->types[outermost].outer; depth++)
        outermost = assembly->types[outermost].outer;
    if (!type_string(assembly, hs_token(HS_TABLE_TYPE_DEF, outermost), HS_TYPE_NAMESPACE).size)
        hs_buffer_char(out, '.');
    return hs_assembly_spell_type(out, assembly, hs_token(HS_TABLE_TYPE_DEF, row)).size;
}

static void count_type_parameters(hs_assembly *assembly)
{
    const hs_metadata *metadata = &assembly->metadata;
    for (uint32_t row = 1; row <= metadata->tables[HS_TABLE_TYPE_PARAMETER].row_count; row++) {
        uint32_t owner =
            hs_metadata_cell(metadata, HS_TABLE_TYPE_PARAMETER, row, HS_TYPE_PARAMETER_OWNER);
        if (hs_token_table(owner) == HS_TABLE_TYPE_DEF &&
            hs_token_row(owner) <= metadata->tables[HS_TABLE_TYPE_DEF].row_count)
            assembly->types[hs_token_row(owner)].parameter_count++;
    }
}

static bool read_types(hs_assembly *assembly, hs_arena *arena, uint64_t *name_size, hs_error *error)
{
    const hs_metadata *metadata = &assembly->metadata;
    uint32_t count = metadata->tables[HS_TABLE_TYPE_DEF].row_count;
    hs_type_def *types = assembly->types = HS_NEW(arena, hs_type_def, (size_t)count + 1);
    for (uint32_t row = 1; row <= metadata->tables[HS_TABLE_NESTED_CLASS].row_count; row++) {
        uint32_t inner = hs_metadata_cell(metadata, HS_TABLE_NESTED_CLASS, row, HS_NESTED_INNER);
        uint32_t outer = hs_metadata_cell(metadata, HS_TABLE_NESTED_CLASS, row, HS_NESTED_OUTER);
        if (inner > count || outer > count)
            return fail_for(error, "a nested type is out of range");
        types[inner].outer = outer;
    }
    hs_buffer name = {.arena = arena};
    for (uint32_t row = 1; row <= count; row++, name.size = 0) {
        hs_type_def *type = &types[row];
        if (!spell_definition(&name, assembly, row))
            return fail_for(error, "a type has no name, or is nested more than 100 deep");
        if (first_method(metadata, row) > first_method(metadata, row + 1))
            return fail_for(error, "a type's methods are out of range");
        if ((*name_size += name.size) > HS_MAX_TYPE_NAME_BYTES)
            return fail_for(error, "the app's type names add up to more than 256 MiB");
        *type =
            (hs_type_def){assembly, hs_text_copy(arena, hs_buffer_view(&name)), row, type->outer};
    }
    count_type_parameters(assembly);
    return true;
}

static bool check_methods(const hs_metadata *metadata, hs_error *error)
{
    for (uint32_t row = 1; row <= metadata->tables[HS_TABLE_METHOD_DEF].row_count; row++)
        if (hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_NAME) >=
                metadata->strings.size ||
            hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_SIGNATURE) >=
                metadata->blobs.size)
            return fail_for(error, "a method's name or signature is out of range");
    return true;
}

bool hs_assembly_read(hs_assembly *out, hs_arena *arena, hs_bytes bytes, uint64_t *name_size,
                      hs_error *error)
{
    *out = (hs_assembly){0};
    if (!hs_metadata_open(&out->metadata, bytes, error))
        return false;
    out->name = hs_metadata_string(&out->metadata, HS_TABLE_ASSEMBLY, 1, HS_ASSEMBLY_NAME);
    if (out->name.size == 0)
        return hs_fail(error, HS_BAD_INPUT, "a .NET module that names no assembly");
    return check_methods(&out->metadata, error) && read_types(out, arena, name_size, error);
}

static int method_order(const void *a, const void *b)
{
    return hs_text_compare(((const hs_method_def *)a)->name, ((const hs_method_def *)b)->name);
}

hs_text hs_type_plain_name(const hs_type_def *type)
{
    hs_text name = type->name;
    hs_text_skip(&name, HS_TEXT("."));
    return name;
}

bool hs_type_is_value(const hs_type_def *type)
{
    uint32_t base =
        hs_metadata_cell(&type->assembly->metadata, HS_TABLE_TYPE_DEF, type->row, HS_TYPE_DEF_BASE);
    hs_text name = type_string(type->assembly, base, HS_TYPE_NAME);
    return hs_text_is(type_string(type->assembly, base, HS_TYPE_NAMESPACE), "System") &&
           (hs_text_is(name, "ValueType") || hs_text_is(name, "Enum")) &&
           !hs_text_is(type->name, "System.Enum");
}

uint32_t hs_type_method_count(const hs_type_def *type)
{
    const hs_metadata *metadata = &type->assembly->metadata;
    return first_method(metadata, type->row + 1) - first_method(metadata, type->row);
}

hs_method_def hs_type_method_at(const hs_type_def *type, uint32_t index)
{
    const hs_metadata *metadata = &type->assembly->metadata;
    uint32_t row = first_method(metadata, type->row) + index;
    if (metadata->tables[HS_TABLE_METHOD_PTR].row_count)
        row = hs_metadata_cell(metadata, HS_TABLE_METHOD_PTR, row, HS_METHOD_PTR_METHOD);
    return (hs_method_def){
        hs_metadata_string(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_NAME),
        hs_metadata_blob(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_SIGNATURE), row};
}

static hs_method_defs read_methods(hs_arena *arena, const hs_type_def *type)
{
    uint32_t count = hs_type_method_count(type);
    hs_method_def *methods = HS_NEW(arena, hs_method_def, count);
    for (uint32_t i = 0; i < count; i++)
        methods[i] = hs_type_method_at(type, i);
    hs_sort(methods, count, sizeof *methods, method_order);
    return (hs_method_defs){methods, count};
}

hs_method_defs hs_type_find_methods(hs_arena *arena, hs_type_def *type, hs_text name)
{
    if (!type->methods.items)
        type->methods = read_methods(arena, type);
    const hs_method_def *methods = type->methods.items;
    size_t start;
    HS_BISECT(start, 0, type->methods.count, hs_text_compare(methods[start].name, name) < 0);
    size_t end = start;
    while (end < type->methods.count && hs_text_equal(methods[end].name, name))
        end++;
    return (hs_method_defs){methods + start, end - start};
}
