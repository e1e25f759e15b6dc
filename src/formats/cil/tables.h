/* The tables of a .NET assembly's metadata, and their columns (ECMA-335 II.22 and II.24.2.6). */
#ifndef HS_FORMATS_CIL_TABLES_H
#define HS_FORMATS_CIL_TABLES_H

#include "base/text.h"

/* The tables that are used, each followed by the columns that are read. */
enum { HS_TABLE_MODULE = 0x00, HS_MODULE_MVID = 2 };
enum { HS_TABLE_TYPE_REF = 0x01, HS_TYPE_REF_SCOPE = 0 };
enum { HS_TABLE_TYPE_DEF = 0x02, HS_TYPE_DEF_BASE = 3, HS_TYPE_DEF_FIELDS, HS_TYPE_DEF_METHODS };
enum { HS_TYPE_NAME = 1, HS_TYPE_NAMESPACE = 2 }; /* of both */
enum { HS_TABLE_FIELD_DEF = 0x04, HS_FIELD_DEF_NAME = 1 };
enum { HS_TABLE_METHOD_PTR = 0x05, HS_METHOD_PTR_METHOD = 0 };
enum { HS_TABLE_METHOD_DEF = 0x06, HS_METHOD_DEF_ADDRESS = 0, HS_METHOD_DEF_CODE_FLAGS };
enum {
    HS_METHOD_DEF_FLAGS = 2,
    HS_METHOD_DEF_NAME,
    HS_METHOD_DEF_SIGNATURE,
    HS_METHOD_DEF_PARAMETERS
};
enum { HS_TABLE_INTERFACE = 0x09, HS_INTERFACE_OWNER = 0, HS_INTERFACE_TYPE };
enum { HS_TABLE_MEMBER_REF = 0x0a, HS_MEMBER_OWNER = 0, HS_MEMBER_NAME, HS_MEMBER_SIGNATURE };
enum { HS_TABLE_TYPE_SPEC = 0x1b, HS_TYPE_SPEC_SIGNATURE = 0 };
enum { HS_TABLE_ASSEMBLY = 0x20, HS_ASSEMBLY_NAME = 7 };
enum { HS_TABLE_ASSEMBLY_REF = 0x23, HS_ASSEMBLY_REF_NAME = 6 };
enum { HS_TABLE_NESTED_CLASS = 0x29, HS_NESTED_INNER = 0, HS_NESTED_OUTER };
enum { HS_TABLE_TYPE_PARAMETER = 0x2a, HS_TYPE_PARAMETER_OWNER = 2 };
enum { HS_TABLE_METHOD_SPEC = 0x2b, HS_METHOD_SPEC_METHOD = 0, HS_METHOD_SPEC_ARGUMENTS };
enum { HS_TABLE_USER_STRING = 0x70 }; /* only in a token, whose row is then an offset in a heap */

enum { HS_TABLE_COUNT = 64, HS_MOST_COLUMNS = 9, HS_MOST_ROWS = 0xffffff };

/* The heaps whose offsets take four bytes. */
enum { HS_WIDE_STRINGS = 1, HS_WIDE_GUIDS = 2, HS_WIDE_BLOBS = 4 };

/* Bits of a method's flags. */
enum { HS_METHOD_STATIC = 0x10, HS_METHOD_ABSTRACT = 0x400 };

typedef struct hs_metadata_table {
    hs_bytes rows;
    uint32_t row_count;
    uint8_t row_size;
    uint8_t offsets[HS_MOST_COLUMNS], sizes[HS_MOST_COLUMNS];
} hs_metadata_table;

/* A token names a row of a table. Rows count from 1. */
static inline uint32_t hs_token(int table, uint32_t row)
{
    return (uint32_t)table << 24 | (row > HS_MOST_ROWS ? 0 : row);
}

static inline int hs_token_table(uint32_t token)
{
    return (int)(token >> 24);
}

static inline uint32_t hs_token_row(uint32_t token)
{
    return token & HS_MOST_ROWS;
}

/* Sets the sizes and offsets of the columns, from all the row counts. */
void hs_tables_lay_out(hs_metadata_table tables[HS_TABLE_COUNT], unsigned wide_heaps);

/* Some columns hold a row of any of several tables. These two turn such a cell into a token, and
 * back. They leave the value of any other column as it is. */
uint32_t hs_tables_decode(int table, int column, uint32_t cell);
uint32_t hs_tables_encode(int table, int column, uint32_t token);

#endif
