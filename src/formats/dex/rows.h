/* Reads the rows of a dex file's tables. The caller checks the index. */
#ifndef HS_FORMATS_DEX_ROWS_H
#define HS_FORMATS_DEX_ROWS_H

#include "base/cursor.h"

enum { HS_MOST_PARAMETERS = 255 };

typedef struct hs_dex_table {
    uint32_t count;
    const char *rows;
} hs_dex_table;

typedef struct hs_dex_proto {
    uint32_t shorty, result, parameters_offset;
} hs_dex_proto;

static inline uint32_t hs_dex_u32_at(const hs_dex_table *table, uint32_t index)
{
    uint32_t row;
    memcpy(&row, table->rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

static inline hs_dex_proto hs_dex_proto_at(const hs_dex_table *protos, uint32_t index)
{
    hs_dex_proto row;
    memcpy(&row, protos->rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

/* A cursor over the u16 types of a proto's parameters. */
static inline hs_cursor hs_dex_parameter_types(hs_bytes file, hs_dex_proto proto)
{
    if (proto.parameters_offset == 0)
        return hs_cursor_of(HS_TEXT(""));
    hs_cursor in = hs_cursor_at(file, proto.parameters_offset);
    uint32_t count = hs_cursor_u32(&in);
    hs_cursor_require(&in, count <= HS_MOST_PARAMETERS, "a method has too many parameters");
    hs_cursor types = hs_cursor_part(&in, (uint64_t)count * 2);
    types.failure = in.failure;
    return types;
}

/* The first eight bytes, as a number that sorts as they do. */
static inline uint64_t hs_dex_name_head(hs_text name)
{
    uint64_t head = 0;
    if (name.size >= sizeof head)
        memcpy(&head, name.data, sizeof head);
    else if (name.size)
        memcpy(&head, name.data, name.size);
    return __builtin_bswap64(head);
}

#endif
