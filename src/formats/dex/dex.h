/* One dex file. Opening checks its tables once, so nothing after that can fail.
 * All text here is MUTF-8 and points into the file. */
#ifndef HS_FORMATS_DEX_DEX_H
#define HS_FORMATS_DEX_DEX_H

#include "base/names.h"
#include "formats/dex/descriptor.h"
#include "formats/dex/rows.h"

typedef struct hs_dex {
    hs_bytes bytes; /* from 041 on, the whole container */
    unsigned version;
    uint32_t header_checksum;
    size_t next_header; /* where the container's next dex file starts, or 0 */
    uint64_t weight;    /* its rough size in bytes if no rows shared their data */
    hs_dex_table strings, types, protos, fields, methods, classes;
    uint64_t *name_heads;    /* by method id: its name's first bytes, for a cache-friendly search */
    hs_text *descriptors;    /* by type index */
    uint32_t *class_of_type; /* the class_def that defines a type, or HS_NONE */
    uint32_t *first_methods; /* by type index, plus an end entry: the type's first method id */
    uint32_t *code_offsets;  /* by method index: 0 with no code, HS_NONE if not defined here */
    uint32_t *code_sizes;    /* by method index: the bytes of its instructions */
} hs_dex;

/* Where a code item has these. */
enum { HS_CODE_DEBUG_OFFSET = 8, HS_CODE_SIZE_OFFSET = 12, HS_CODE_INSTRUCTIONS_OFFSET = 16 };

/* A row of the method table, or of the field table. */
typedef struct hs_dex_id {
    uint16_t owner;
    uint16_t shape; /* a method's proto, a field's type */
    uint32_t name;
} hs_dex_id;

typedef struct hs_dex_class {
    uint32_t type, access, superclass;
    uint32_t interfaces_offset, source_file, annotations_offset, members_offset, values_offset;
} hs_dex_class;

typedef enum hs_member_kind {
    HS_STATIC_FIELD,
    HS_INSTANCE_FIELD,
    HS_DIRECT_METHOD,
    HS_VIRTUAL_METHOD,
} hs_member_kind;

/* An iterator over the members that a class defines. The first four fields describe the current
 * member. */
typedef struct hs_dex_members {
    hs_member_kind kind;
    uint32_t index, access, code_offset;
    hs_cursor in;
    uint64_t left[HS_VIRTUAL_METHOD + 1];
} hs_dex_members;

bool hs_dex_recognise(hs_bytes bytes);
/* `header` is 0, or an earlier result's `next_header`. */
bool hs_dex_open(hs_dex *out, hs_arena *arena, hs_bytes bytes, size_t header, hs_error *error);

/* Empty for an index that is out of range. */
hs_text hs_dex_string(const hs_dex *dex, uint32_t index);
hs_dex_class hs_dex_class_at(const hs_dex *dex, uint32_t index);
hs_dex_members hs_dex_members_of(const hs_dex *dex, uint32_t class_index);
bool hs_dex_members_next(hs_dex_members *members);

/* The parameters are put together in `scratch`, which is emptied first. */
hs_method_name hs_dex_method_name(const hs_dex *dex, uint32_t method, hs_buffer *scratch);

static inline hs_dex_id hs_dex_id_at(const hs_dex_table *methods_or_fields, uint32_t index)
{
    hs_dex_id row;
    memcpy(&row, methods_or_fields->rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

static inline bool hs_dex_defines(const hs_dex *dex, uint32_t method)
{
    return dex->code_offsets[method] != HS_NONE;
}

/* The first string that starts with `prefix`; empty if there is none. */
hs_text hs_dex_find_string(const hs_dex *dex, hs_text prefix);

/* These give an index, or HS_NONE. A method id need not be defined in this file. */
uint32_t hs_dex_find_type(const hs_dex *dex, hs_text descriptor);
/* `method->owner` is not looked at. */
uint32_t hs_dex_find_method(const hs_dex *dex, uint32_t owner_type, const hs_method_name *method);
/* The ids of a type's methods run from here up to the first of the next type. */
uint32_t hs_dex_first_method(const hs_dex *dex, uint32_t owner_type);

#endif
