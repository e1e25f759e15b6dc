#include "formats/cil/signature.h"

#include "base/limits.h"

enum { MOST_DIMENSIONS = 32, MOST_TYPES = 100000 };

typedef struct decoding {
    hs_cil_decoder *decoder;
    const hs_metadata *metadata;
    unsigned depth, steps;
} decoding;

static void decode_type(decoding *decode, hs_cursor *in);

static void add_parts(decoding *decode, hs_cursor *in, hs_cil_type *type, uint32_t count)
{
    type->part_count += count;
    for (; count > 0 && !in->failure; count--)
        decode_type(decode, in);
}

/* Keeps the place of a type that its parts will follow. */
static size_t begin(const decoding *decode)
{
    hs_cil_decoder *decoder = decode->decoder;
    HS_PUSH(decoder->arena, &decoder->types, (hs_cil_type){0});
    return decoder->types.count - 1;
}

static void end(const decoding *decode, size_t at, hs_cil_type type)
{
    type.size = (uint32_t)(decode->decoder->types.count - at);
    decode->decoder->types.items[at] = type;
}

/* A TypeSpec is decoded in the place of its token. */
static void add_token(decoding *decode, hs_cursor *in, uint8_t element, uint32_t token)
{
    if (hs_token_table(token) != HS_TABLE_TYPE_SPEC) {
        end(decode, begin(decode), (hs_cil_type){element, .number = token});
        return;
    }
    hs_cursor spec = hs_cursor_of(hs_metadata_blob(decode->metadata, HS_TABLE_TYPE_SPEC,
                                                   hs_token_row(token), HS_TYPE_SPEC_SIGNATURE));
    decode_type(decode, &spec);
    hs_cursor_require(in, !spec.failure, spec.failure);
}

/* A blob codes a token as the column of a type's base does. */
static uint32_t take_token(hs_cursor *in)
{
    return hs_tables_decode(HS_TABLE_TYPE_DEF, HS_TYPE_DEF_BASE, hs_metadata_number(in));
}

static void take_shape(hs_cil_type *array, hs_cursor *in)
{
    array->number = hs_metadata_number(in);
    hs_cursor_require(in, array->number <= MOST_DIMENSIONS, "an array has too many dimensions");
    size_t start = in->at;
    for (int lists = 2; lists > 0; lists--) { /* sizes, then lower bounds */
        uint32_t count = hs_metadata_number(in);
        hs_cursor_require(in, count <= array->number, "an array has too many bounds");
        for (; count > 0 && !in->failure; count--)
            hs_metadata_number(in);
    }
    array->bounds = hs_text_slice(in->bytes, start, in->at);
}

static void decode_element(decoding *decode, hs_cursor *in, uint8_t element)
{
    hs_cil_type type = {element};
    size_t at = begin(decode);
    switch (element) {
    case HS_CIL_TYPE_VARIABLE:
    case HS_CIL_METHOD_VARIABLE:
        type.number = hs_metadata_number(in);
        break;
    case HS_CIL_POINTER:
    case HS_CIL_BY_REFERENCE:
    case HS_CIL_VECTOR:
    case HS_CIL_SENTINEL:
        add_parts(decode, in, &type, 1);
        break;
    case HS_CIL_ARRAY:
        add_parts(decode, in, &type, 1);
        take_shape(&type, in);
        break;
    case HS_CIL_INSTANCE:
        add_parts(decode, in, &type, 1);
        add_parts(decode, in, &type, hs_metadata_number(in));
        break;
    case HS_CIL_FUNCTION:
        type.convention = hs_cursor_u8(in);
        type.number = type.convention & HS_CIL_IS_GENERIC ? hs_metadata_number(in) : 0;
        add_parts(decode, in, &type, hs_metadata_number(in) + 1);
        break;
    case HS_CIL_REQUIRED_MODIFIER:
    case HS_CIL_OPTIONAL_MODIFIER:
        type.part_count = 1;
        add_token(decode, in, HS_CIL_CLASS, take_token(in));
        add_parts(decode, in, &type, 1);
        break;
    default:
        hs_cursor_require(in,
                          hs_cil_primitive_name(element) || element == HS_CIL_VOID ||
                              element == HS_CIL_STRING || element == HS_CIL_OBJECT ||
                              element == HS_CIL_TYPED_REFERENCE,
                          "a type is of an unknown kind");
    }
    end(decode, at, type);
}

/* Blobs can refer to one another, so their size does not bound the work. */
static void decode_type(decoding *decode, hs_cursor *in)
{
    uint8_t element = hs_cursor_u8(in);
    if (!hs_cursor_require(in, decode->depth < HS_MAX_TYPE_DEPTH && ++decode->steps <= MOST_TYPES,
                           "it is too large"))
        return;
    decode->depth++;
    if (element == HS_CIL_CLASS || element == HS_CIL_VALUE_TYPE)
        add_token(decode, in, element, take_token(in));
    else
        decode_element(decode, in, element);
    decode->depth--;
}

static decoding start(hs_cil_decoder *decoder, const hs_metadata *metadata)
{
    decoder->types.count = 0;
    return (decoding){decoder, metadata};
}

const hs_cil_type *hs_cil_decode_method(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                        hs_bytes blob)
{
    decoding decode = start(decoder, metadata);
    hs_cursor in = hs_cursor_of(blob);
    decode_element(&decode, &in, HS_CIL_FUNCTION);
    return in.failure ? NULL : decoder->types.items;
}

const hs_cil_type *hs_cil_decode_type(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                      uint32_t token)
{
    decoding decode = start(decoder, metadata);
    hs_cursor outcome = {0};
    add_token(&decode, &outcome, HS_CIL_CLASS, token);
    return outcome.failure ? NULL : decoder->types.items;
}

const hs_cil_type *hs_cil_decode_arguments(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                           uint32_t row)
{
    decoding decode = start(decoder, metadata);
    hs_cursor in = hs_cursor_of(
        hs_metadata_blob(metadata, HS_TABLE_METHOD_SPEC, row, HS_METHOD_SPEC_ARGUMENTS));
    hs_cil_type list = {0};
    size_t at = begin(&decode);
    hs_cursor_require(&in, hs_cursor_u8(&in) == HS_CIL_ARGUMENTS, "it lists no type arguments");
    add_parts(&decode, &in, &list, hs_metadata_number(&in));
    end(&decode, at, list);
    return in.failure ? NULL : decoder->types.items;
}

static const char *const primitives[] = {
    [0x02] = "System.Boolean", [0x03] = "System.Char",    [0x04] = "System.SByte",
    [0x05] = "System.Byte",    [0x06] = "System.Int16",   [0x07] = "System.UInt16",
    [0x08] = "System.Int32",   [0x09] = "System.UInt32",  [0x0a] = "System.Int64",
    [0x0b] = "System.UInt64",  [0x0c] = "System.Single",  [0x0d] = "System.Double",
    [0x18] = "System.IntPtr",  [0x19] = "System.UIntPtr",
};

const char *hs_cil_primitive_name(uint8_t element)
{
    return element < HS_COUNT(primitives) ? primitives[element] : NULL;
}

uint8_t hs_cil_primitive_element(hs_text name)
{
    for (size_t element = 0; element < HS_COUNT(primitives); element++)
        if (primitives[element] && hs_text_is(name, primitives[element]))
            return (uint8_t)element;
    return 0;
}

void hs_cil_write_brackets(hs_buffer *out, const hs_cil_type *array)
{
    hs_buffer_char(out, '[');
    for (uint32_t dimension = 1; dimension < array->number; dimension++)
        hs_buffer_char(out, ',');
    hs_buffer_char(out, ']');
}
