/* Signature blobs (ECMA-335 II.23.2), decoded into trees of types. */
#ifndef HS_FORMATS_CIL_SIGNATURE_H
#define HS_FORMATS_CIL_SIGNATURE_H

#include "base/buffer.h"
#include "formats/cil/metadata.h"

/* Element types. Those with parts list them. */
enum {
    HS_CIL_VOID = 0x01,
    HS_CIL_STRING = 0x0e,
    HS_CIL_POINTER = 0x0f,      /* a type */
    HS_CIL_BY_REFERENCE = 0x10, /* a type */
    HS_CIL_VALUE_TYPE = 0x11,
    HS_CIL_CLASS = 0x12,
    HS_CIL_TYPE_VARIABLE = 0x13,
    HS_CIL_ARRAY = 0x14,    /* a type */
    HS_CIL_INSTANCE = 0x15, /* a generic type, then its arguments */
    HS_CIL_TYPED_REFERENCE = 0x16,
    HS_CIL_FUNCTION = 0x1b, /* the result, then the parameters */
    HS_CIL_OBJECT = 0x1c,
    HS_CIL_VECTOR = 0x1d, /* a type */
    HS_CIL_METHOD_VARIABLE = 0x1e,
    HS_CIL_REQUIRED_MODIFIER = 0x1f, /* the modifier, then the type that it modifies */
    HS_CIL_OPTIONAL_MODIFIER = 0x20, /* the same */
    HS_CIL_SENTINEL = 0x41,          /* the first of a call's variable arguments */
};

/* The first byte of a blob: what it is of, or a function's calling convention and flags. */
enum { HS_CIL_FIELD = 0x06, HS_CIL_ARGUMENTS = 0x0a };
enum { HS_CIL_CONVENTION_MASK = 0x0f, HS_CIL_IS_GENERIC = 0x10, HS_CIL_HAS_THIS = 0x20 };

/* A tree lies in one array. Each type is followed by its parts, so the first is at `type + 1`. */
typedef struct hs_cil_type {
    uint8_t element;
    uint8_t convention; /* of a function */
    /* The token of a TypeDef or TypeRef, a variable's number, an array's rank, or the number of a
     * function's type parameters. */
    uint32_t number;
    uint32_t part_count;
    uint32_t size;   /* of its tree, with itself */
    hs_bytes bounds; /* of an array, as the blob has them after the rank */
} hs_cil_type;

/* Holds the tree that it decoded last. */
typedef struct hs_cil_decoder {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(hs_cil_type) types;
} hs_cil_decoder;

/* Each gives NULL if the blob is malformed or too large. A method is an HS_CIL_FUNCTION. */
const hs_cil_type *hs_cil_decode_method(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                        hs_bytes blob);
/* Takes the token of a TypeDef or TypeRef, which gives an HS_CIL_CLASS, or of a TypeSpec. */
const hs_cil_type *hs_cil_decode_type(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                      uint32_t token);
/* The type arguments of a MethodSpec are the parts of the result. */
const hs_cil_type *hs_cil_decode_arguments(hs_cil_decoder *decoder, const hs_metadata *metadata,
                                           uint32_t row);

/* What follows the type and all its parts. */
static inline const hs_cil_type *hs_cil_next(const hs_cil_type *type)
{
    return type + type->size;
}

static inline const hs_cil_type *hs_cil_second_part(const hs_cil_type *type)
{
    return hs_cil_next(type + 1);
}

static inline bool hs_cil_is_named(const hs_cil_type *type)
{
    return type->element == HS_CIL_CLASS || type->element == HS_CIL_VALUE_TYPE;
}

/* "System.Int32" for the element type of a bool, a char or a number; otherwise NULL. */
const char *hs_cil_primitive_name(uint8_t element);
/* The reverse, or 0. */
uint8_t hs_cil_primitive_element(hs_text name);

/* Writes the "[]" or "[,]" of a vector or an array. */
void hs_cil_write_brackets(hs_buffer *out, const hs_cil_type *array);

#endif
