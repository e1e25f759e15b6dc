#include "formats/cil/builder.h"

#include "base/utf16.h"
#include "formats/cil/image.h"

enum { PUBLIC = 6, FAT_HEADER = 0x3003, STACK_SIZE = 8, SHA1 = 0x8004 };

static hs_builder_heap new_heap(hs_arena *arena)
{
    hs_builder_heap heap = {{arena}, {arena}};
    hs_buffer_char(&heap.bytes, 0);
    return heap;
}

hs_builder *hs_builder_new(hs_arena *arena, hs_text name)
{
    hs_builder *builder = HS_NEW(arena, hs_builder, 1);
    *builder =
        (hs_builder){arena, new_heap(arena), new_heap(arena), new_heap(arena), .code.arena = arena};
    for (size_t table = 0; table < HS_TABLE_COUNT; table++)
        builder->rows[table].arena = arena;
    uint32_t own = hs_builder_string(builder, name);
    uint32_t global = hs_builder_string(builder, HS_TEXT(HS_GLOBAL_TYPE));
    hs_builder_add(builder, HS_TABLE_MODULE, (hs_builder_row){{0, own, [HS_MODULE_MVID] = 1}});
    hs_builder_add(builder, HS_TABLE_ASSEMBLY, (hs_builder_row){{SHA1, [HS_ASSEMBLY_NAME] = own}});
    hs_builder_add(
        builder, HS_TABLE_TYPE_DEF,
        (hs_builder_row){
            {[HS_TYPE_NAME] = global, [HS_TYPE_DEF_FIELDS] = 1, [HS_TYPE_DEF_METHODS] = 1}});
    return builder;
}

void hs_blob_put_number(hs_buffer *out, uint32_t number)
{
    int size = number < 0x80 ? 1 : number < 0x4000 ? 2 : 4;
    number |= size == 1 ? 0 : size == 2 ? 0x8000 : 0xc0000000;
    while (size-- > 0)
        hs_buffer_uint(out, number >> 8 * size, 1);
}

void hs_blob_put_token(hs_buffer *out, uint32_t token)
{
    hs_blob_put_number(out, hs_tables_encode(HS_TABLE_TYPE_DEF, HS_TYPE_DEF_BASE, token));
}

/* A value either has its size in front, or ends in a NUL. */
static uint32_t intern(hs_builder_heap *heap, hs_bytes value, bool is_sized)
{
    if (value.size == 0)
        return 0;
    uint32_t number = hs_names_add_copy(&heap->values, value);
    if (number == heap->offsets.count) {
        HS_PUSH(heap->bytes.arena, &heap->offsets, (uint32_t)heap->bytes.size);
        if (is_sized)
            hs_blob_put_number(&heap->bytes, (uint32_t)value.size);
        hs_buffer_text(&heap->bytes, value);
        hs_buffer_uint(&heap->bytes, 0, !is_sized);
    }
    return heap->offsets.items[number];
}

uint32_t hs_builder_string(hs_builder *builder, hs_text text)
{
    return intern(&builder->strings, text, false);
}

uint32_t hs_builder_blob(hs_builder *builder, hs_bytes blob)
{
    return intern(&builder->blobs, blob, true);
}

uint32_t hs_builder_user_string(hs_builder *builder, hs_text text)
{
    hs_buffer units = {builder->arena};
    hs_utf16_encode(&units, text);
    hs_buffer_uint(&units, !hs_text_is_ascii(text), 1);
    return hs_token(HS_TABLE_USER_STRING,
                    intern(&builder->user_strings, hs_buffer_view(&units), true));
}

uint32_t hs_builder_add(hs_builder *builder, int table, hs_builder_row row)
{
    hs_bytes bytes = {(const char *)&row, sizeof row};
    return hs_token(table, hs_names_add_copy(&builder->rows[table], bytes) + 1);
}

/* With no version and no key, any build of the assembly will do. */
uint32_t hs_builder_assembly_ref(hs_builder *builder, hs_text name)
{
    return hs_builder_add(
        builder, HS_TABLE_ASSEMBLY_REF,
        (hs_builder_row){{[HS_ASSEMBLY_REF_NAME] = hs_builder_string(builder, name)}});
}

uint32_t hs_builder_type_ref(hs_builder *builder, uint32_t scope, hs_text space, hs_text name)
{
    hs_builder_row row = {{[HS_TYPE_REF_SCOPE] = scope}};
    row.cells[HS_TYPE_NAME] = hs_builder_string(builder, name);
    row.cells[HS_TYPE_NAMESPACE] = hs_builder_string(builder, space);
    return hs_builder_add(builder, HS_TABLE_TYPE_REF, row);
}

uint32_t hs_builder_import_type(hs_builder *builder, const hs_assembly *source, uint32_t token)
{
    const hs_metadata *metadata = &source->metadata;
    int table = hs_token_table(token);
    uint32_t row = hs_token_row(token), outer = hs_assembly_outer_type(source, token);
    uint32_t scope =
        outer ? hs_builder_import_type(builder, source, outer)
              : hs_builder_assembly_ref(builder, hs_assembly_of_outermost(source, token));
    return hs_builder_type_ref(builder, scope,
                               hs_metadata_string(metadata, table, row, HS_TYPE_NAMESPACE),
                               hs_metadata_string(metadata, table, row, HS_TYPE_NAME));
}

typedef struct importer {
    hs_builder *builder;
    const hs_assembly *source;
    hs_buffer blob;
} importer;

static void import_type(importer *import, const hs_cil_type *type);

static void import_parts(importer *import, const hs_cil_type *first, const hs_cil_type *whole)
{
    for (const hs_cil_type *part = first; part < hs_cil_next(whole); part = hs_cil_next(part))
        import_type(import, part);
}

static void import_token(importer *import, const hs_cil_type *named)
{
    hs_blob_put_token(&import->blob,
                      hs_builder_import_type(import->builder, import->source, named->number));
}

static void import_function(importer *import, const hs_cil_type *function)
{
    hs_buffer_uint(&import->blob, function->convention, 1);
    if (function->convention & HS_CIL_IS_GENERIC)
        hs_blob_put_number(&import->blob, function->number);
    hs_blob_put_number(&import->blob, function->part_count - 1);
    import_parts(import, function + 1, function);
}

static void import_type(importer *import, const hs_cil_type *type)
{
    hs_buffer *out = &import->blob;
    hs_buffer_uint(out, type->element, 1);
    switch (type->element) {
    case HS_CIL_CLASS:
    case HS_CIL_VALUE_TYPE:
        import_token(import, type);
        break;
    case HS_CIL_TYPE_VARIABLE:
    case HS_CIL_METHOD_VARIABLE:
        hs_blob_put_number(out, type->number);
        break;
    case HS_CIL_ARRAY:
        import_type(import, type + 1);
        hs_blob_put_number(out, type->number);
        hs_buffer_text(out, type->bounds);
        break;
    case HS_CIL_INSTANCE:
        import_type(import, type + 1);
        hs_blob_put_number(out, type->part_count - 1);
        import_parts(import, hs_cil_second_part(type), type);
        break;
    case HS_CIL_FUNCTION:
        import_function(import, type);
        break;
    case HS_CIL_REQUIRED_MODIFIER:
    case HS_CIL_OPTIONAL_MODIFIER:
        import_token(import, type + 1);
        import_type(import, hs_cil_second_part(type));
        break;
    default:
        import_parts(import, type + 1, type);
    }
}

uint32_t hs_builder_import_signature(hs_builder *builder, const hs_assembly *source,
                                     const hs_cil_type *method)
{
    importer import = {builder, source, {builder->arena}};
    import_function(&import, method);
    return hs_builder_blob(builder, hs_buffer_view(&import.blob));
}

uint32_t hs_builder_add_method(hs_builder *builder, hs_text name, hs_bytes code)
{
    hs_builder_row row = {
        {[HS_METHOD_DEF_FLAGS] = PUBLIC | HS_METHOD_STATIC, [HS_METHOD_DEF_PARAMETERS] = 1}};
    row.cells[HS_METHOD_DEF_ADDRESS] = HS_IMAGE_CODE_ADDRESS + (uint32_t)builder->code.size;
    row.cells[HS_METHOD_DEF_NAME] = hs_builder_string(builder, name);
    row.cells[HS_METHOD_DEF_SIGNATURE] = hs_builder_blob(builder, HS_TEXT("\0\0\1"));
    hs_buffer_uint(&builder->code, FAT_HEADER, 2);
    hs_buffer_uint(&builder->code, STACK_SIZE, 2);
    hs_buffer_uint(&builder->code, code.size, 4);
    hs_buffer_uint(&builder->code, 0, 4); /* locals */
    hs_buffer_text(&builder->code, code);
    hs_buffer_align(&builder->code, 4);
    return hs_builder_add(builder, HS_TABLE_METHOD_DEF, row);
}

static void write_rows(hs_buffer *out, int table, const hs_metadata_table *layout,
                       const hs_texts *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        hs_cursor cells = hs_cursor_of(rows->items[i]);
        for (int column = 0; column < HS_MOST_COLUMNS; column++)
            hs_buffer_uint(out, hs_tables_encode(table, column, hs_cursor_u32(&cells)),
                           layout->sizes[column]);
    }
}

static hs_bytes write_tables(const hs_builder *builder)
{
    hs_metadata_table tables[HS_TABLE_COUNT] = {0};
    unsigned wide_heaps = (builder->strings.bytes.size > UINT16_MAX ? HS_WIDE_STRINGS : 0) |
                          (builder->blobs.bytes.size > UINT16_MAX ? HS_WIDE_BLOBS : 0);
    uint64_t present = 0;
    for (int table = 0; table < HS_TABLE_COUNT; table++) {
        tables[table].row_count = (uint32_t)builder->rows[table].texts.count;
        present |= (uint64_t)(tables[table].row_count > 0) << table;
    }
    hs_tables_lay_out(tables, wide_heaps);

    hs_buffer out = {builder->arena};
    hs_buffer_text(&out, HS_TEXT("\0\0\0\0\2\0")); /* version 2.0 */
    hs_buffer_uint(&out, wide_heaps, 1);
    hs_buffer_uint(&out, 1, 1);
    hs_buffer_uint(&out, present, 8);
    hs_buffer_uint(&out, 0, 8); /* which are sorted */
    for (int table = 0; table < HS_TABLE_COUNT; table++)
        hs_buffer_uint(&out, tables[table].row_count, tables[table].row_count ? 4 : 0);
    for (int table = 0; table < HS_TABLE_COUNT; table++)
        write_rows(&out, table, &tables[table], &builder->rows[table].texts);
    return hs_buffer_view(&out);
}

bool hs_builder_finish(hs_bytes *out, hs_builder *builder, hs_error *error)
{
    static const char zero_mvid[16];
    bool fits = builder->user_strings.bytes.size <= HS_MOST_ROWS;
    for (int table = 0; table < HS_TABLE_COUNT; table++)
        fits = fits && builder->rows[table].texts.count <= HS_MOST_ROWS;
    hs_image_stream streams[] = {
        {"#~", write_tables(builder)},
        {"#Strings", hs_buffer_view(&builder->strings.bytes)},
        {"#US", hs_buffer_view(&builder->user_strings.bytes)},
        {"#GUID", {zero_mvid, sizeof zero_mvid}},
        {"#Blob", hs_buffer_view(&builder->blobs.bytes)},
    };
    *out =
        hs_image_write(builder->arena, hs_buffer_view(&builder->code), streams, HS_COUNT(streams));
    return (fits && out->size <= INT32_MAX) ||
           hs_fail(error, HS_BAD_INPUT, "there is more than a .NET assembly can hold");
}
