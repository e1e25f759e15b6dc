/* The tables and heaps of a .NET assembly, as ECMA-335 II.22 to II.25 lay them out in a PE file. */
#ifndef HS_FORMATS_CIL_METADATA_H
#define HS_FORMATS_CIL_METADATA_H

#include "base/cursor.h"
#include "formats/cil/tables.h"

typedef struct hs_metadata {
    hs_bytes image; /* the whole file */
    hs_bytes sections, debug_entries;
    hs_bytes strings, blobs, guids, user_strings;
    hs_metadata_table tables[HS_TABLE_COUNT];
} hs_metadata;

/* Any PE file: hs_metadata_open tells a native one from an assembly. */
bool hs_metadata_recognise(hs_bytes bytes);
/* *out points into `bytes`. The caller names the file. */
bool hs_metadata_open(hs_metadata *out, hs_bytes bytes, hs_error *error);
/* Whether it is a native library, or a module of another file's assembly. False if it is damaged.
 */
bool hs_metadata_lacks_assembly(hs_bytes bytes);

/* A cursor at an address of the loaded image. */
hs_cursor hs_metadata_at(const hs_metadata *metadata, uint32_t address);

/* These give 0, or nothing, for a row or an offset that is out of range. A cell that may hold a row
 * of several tables is given as a token. */
uint32_t hs_metadata_cell(const hs_metadata *metadata, int table, uint32_t row, int column);
hs_text hs_metadata_string(const hs_metadata *metadata, int table, uint32_t row, int column);
hs_bytes hs_metadata_blob(const hs_metadata *metadata, int table, uint32_t row, int column);
/* The operand of an `ldstr`, in UTF-16. */
hs_bytes hs_metadata_user_string(const hs_metadata *metadata, uint32_t token);

/* Whether it was built with the symbols that have this id of 16 bytes. */
bool hs_metadata_has_pdb(const hs_metadata *metadata, hs_bytes guid);
/* The module's version id, as a profile spells it. */
const char *hs_metadata_mvid(const hs_metadata *metadata, hs_arena *arena);

/* A compressed unsigned integer of a blob. */
uint32_t hs_metadata_number(hs_cursor *in);

#endif
