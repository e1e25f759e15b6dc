/* Writes a small assembly that is only ever read, and never run. */
#ifndef HS_FORMATS_CIL_BUILDER_H
#define HS_FORMATS_CIL_BUILDER_H

#include "base/names.h"
#include "formats/cil/assembly.h"
#include "formats/cil/signature.h"

typedef struct hs_builder_row {
    uint32_t cells[HS_MOST_COLUMNS]; /* a token, where a column takes rows of several tables */
} hs_builder_row;

/* Holds each value once. */
typedef struct hs_builder_heap {
    hs_buffer bytes;
    hs_names values;
    HS_LIST(uint32_t) offsets;
} hs_builder_heap;

typedef struct hs_builder {
    hs_arena *arena;
    hs_builder_heap strings, blobs, user_strings;
    hs_names rows[HS_TABLE_COUNT]; /* the bytes of each hs_builder_row */
    hs_buffer code;
} hs_builder;

/* Starts with the rows of the module, the assembly and the type of global methods. */
hs_builder *hs_builder_new(hs_arena *arena, hs_text name);

/* Each of these gives the cell or token for a value, and adds the value if it is new. */
uint32_t hs_builder_string(hs_builder *builder, hs_text text);
uint32_t hs_builder_blob(hs_builder *builder, hs_bytes blob);
uint32_t hs_builder_user_string(hs_builder *builder, hs_text text);
uint32_t hs_builder_add(hs_builder *builder, int table, hs_builder_row row);
uint32_t hs_builder_assembly_ref(hs_builder *builder, hs_text name);
/* `scope` is the token of an AssemblyRef, or of the TypeRef that it is nested in. */
uint32_t hs_builder_type_ref(hs_builder *builder, uint32_t scope, hs_text space, hs_text name);
/* A TypeRef for a TypeDef or TypeRef of another assembly, which hs_assembly_spell_type accepts. */
uint32_t hs_builder_import_type(hs_builder *builder, const hs_assembly *source, uint32_t token);
/* The same for a method's signature, whose types must all be such. Gives the blob's cell. */
uint32_t hs_builder_import_signature(hs_builder *builder, const hs_assembly *source,
                                     const hs_cil_type *method);
/* Adds a global `static void NAME()` with that IL. */
uint32_t hs_builder_add_method(hs_builder *builder, hs_text name, hs_bytes code);

/* The two kinds of number in a blob. */
void hs_blob_put_number(hs_buffer *out, uint32_t number);
void hs_blob_put_token(hs_buffer *out, uint32_t token);

/* The PE file. It has no date and no MVID, so equal content gives equal bytes. */
bool hs_builder_finish(hs_bytes *out, hs_builder *builder, hs_error *error);

#endif
