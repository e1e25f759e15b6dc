#include "formats/cil/assembly.h"

#include "base/buffer.h"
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

static bool spell_type(hs_buffer *out, const hs_assembly *assembly, uint32_t row, unsigned depth)
{
    const hs_metadata *metadata = &assembly->metadata;
    uint32_t outer = assembly->types[row].outer;
    hs_text space = hs_metadata_string(metadata, HS_TABLE_TYPE_DEF, row, HS_TYPE_NAMESPACE);
    hs_text name = hs_metadata_string(metadata, HS_TABLE_TYPE_DEF, row, HS_TYPE_NAME);
    if (outer) {
        if (depth == HS_MAX_TYPE_DEPTH || !spell_type(out, assembly, outer, depth + 1))
            return false;
        hs_buffer_char(out, '/');
    }
    if (space.size || !outer) {
        hs_buffer_text(out, space);
        hs_buffer_char(out, '.');
    }
    hs_buffer_text(out, name);
    return name.size > 0;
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
        if (!spell_type(&name, assembly, row, 0))
            return fail_for(error, "a type has no name, or is nested more than 100 deep");
        if (first_method(metadata, row) > first_method(metadata, row + 1))
            return fail_for(error, "a type's methods are out of range");
        if ((*name_size += name.size) > HS_MAX_TYPE_NAME_BYTES)
            return fail_for(error, "the app's type names add up to more than 256 MiB");
        *type =
            (hs_type_def){assembly, hs_text_copy(arena, hs_buffer_view(&name)), row, type->outer};
    }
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

static hs_method_defs read_methods(hs_arena *arena, const hs_type_def *type)
{
    const hs_metadata *metadata = &type->assembly->metadata;
    uint32_t first = first_method(metadata, type->row);
    uint32_t count = first_method(metadata, type->row + 1) - first;
    hs_method_def *methods = HS_NEW(arena, hs_method_def, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = first + i;
        if (metadata->tables[HS_TABLE_METHOD_PTR].row_count)
            row = hs_metadata_cell(metadata, HS_TABLE_METHOD_PTR, row, HS_METHOD_PTR_METHOD);
        methods[i] = (hs_method_def){
            hs_metadata_string(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_NAME),
            hs_metadata_blob(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_SIGNATURE)};
    }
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
