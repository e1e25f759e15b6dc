/* The tables and heaps of a .NET assembly, as ECMA-335 II.22 to II.25 lay them out in a PE file. */
#ifndef HS_FORMATS_CIL_METADATA_H
#define HS_FORMATS_CIL_METADATA_H

#include "base/cursor.h"

/* The tables that are read, each followed by the columns that are. */
enum { HS_TABLE_MODULE = 0x00, HS_MODULE_MVID = 2 };
enum { HS_TABLE_TYPE_REF = 0x01, HS_TYPE_REF_SCOPE = 0 };
enum { HS_TABLE_TYPE_DEF = 0x02, HS_TYPE_DEF_METHODS = 5 };
enum { HS_TYPE_NAME = 1, HS_TYPE_NAMESPACE = 2 }; /* of both */
enum { HS_TABLE_METHOD_PTR = 0x05, HS_METHOD_PTR_METHOD = 0 };
enum { HS_TABLE_METHOD_DEF = 0x06, HS_METHOD_DEF_NAME = 3, HS_METHOD_DEF_SIGNATURE = 4 };
enum { HS_TABLE_TYPE_SPEC = 0x1b, HS_TYPE_SPEC_SIGNATURE = 0 };
enum { HS_TABLE_ASSEMBLY = 0x20, HS_ASSEMBLY_NAME = 7 };
enum { HS_TABLE_NESTED_CLASS = 0x29, HS_NESTED_INNER = 0, HS_NESTED_OUTER = 1 };

enum { HS_TABLE_COUNT = 64, HS_MOST_COLUMNS = 9 };

typedef struct hs_metadata_table {
    uint32_t row_count;
    hs_bytes rows;
    uint8_t row_size;
    uint8_t offsets[HS_MOST_COLUMNS], sizes[HS_MOST_COLUMNS];
} hs_metadata_table;

typedef struct hs_metadata {
    hs_bytes strings, blobs, guids;
    hs_metadata_table tables[HS_TABLE_COUNT];
} hs_metadata;

/* Any PE file: hs_metadata_open tells a native one from an assembly. */
bool hs_metadata_recognise(hs_bytes bytes);
/* *out points into `bytes`. The caller names the file. */
bool hs_metadata_open(hs_metadata *out, hs_bytes bytes, hs_error *error);
/* Whether it is a native library, or a module of another file's assembly. False if it is damaged.
 */
bool hs_metadata_lacks_assembly(hs_bytes bytes);

/* Rows count from 1. These give 0, or nothing, for a row or an offset that is out of range. */
uint32_t hs_metadata_cell(const hs_metadata *metadata, int table, uint32_t row, int column);
hs_text hs_metadata_string(const hs_metadata *metadata, int table, uint32_t row, int column);
hs_bytes hs_metadata_blob(const hs_metadata *metadata, int table, uint32_t row, int column);
/* The module's version id, as a profile spells it. */
const char *hs_metadata_mvid(const hs_metadata *metadata, hs_arena *arena);

/* A compressed unsigned integer of a blob. */
uint32_t hs_metadata_number(hs_cursor *in);

#endif
