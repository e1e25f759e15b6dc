/* Reading a protobuf message in place, a field at a time. A trace is one message of any size, which
 * a library would unpack whole. */
#ifndef HS_BASE_PROTOBUF_H
#define HS_BASE_PROTOBUF_H

#include "base/cursor.h"

/* The tag of a field that holds a number, and of one that holds a message or a text. */
#define HS_PROTO_NUMBER(field) ((field) << 3)
#define HS_PROTO_BYTES(field) ((field) << 3 | 2)

typedef struct hs_proto_field {
    uint64_t tag;
    uint64_t value; /* the number, or else how many bytes it holds */
} hs_proto_field;

/* False at the end of the message, and after a failure. */
static inline bool hs_proto_next(hs_proto_field *out, hs_cursor *in)
{
    enum { VARINT = 0, FIXED_64 = 1, BYTES = 2, FIXED_32 = 5 };
    if (!hs_cursor_left(in))
        return false;
    out->tag = hs_cursor_uleb(in);
    unsigned type = out->tag & 7;
    if (type == VARINT || type == BYTES)
        out->value = hs_cursor_uleb(in);
    else if (hs_cursor_require(in, type == FIXED_64 || type == FIXED_32, "a field has no type"))
        out->value = type == FIXED_64 ? hs_cursor_u64(in) : hs_cursor_u32(in);
    if (type == BYTES)
        hs_cursor_text(in, out->value);
    return !in->failure;
}

static inline bool hs_proto_holds_bytes(const hs_proto_field *field)
{
    return (field->tag & 7) == HS_PROTO_BYTES(0);
}

/* What the field that was last read holds, if that is bytes. */
static inline hs_cursor hs_proto_inside(const hs_cursor *in, const hs_proto_field *field)
{
    size_t start = in->at - (size_t)field->value;
    return (hs_cursor){{in->bytes.data + start, (size_t)field->value},
                       .origin = in->origin + start};
}

#endif
