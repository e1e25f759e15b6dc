/* The types and methods that a .NET assembly defines. */
#ifndef HS_FORMATS_CIL_ASSEMBLY_H
#define HS_FORMATS_CIL_ASSEMBLY_H

#include "base/buffer.h"
#include "formats/cil/metadata.h"

/* The first type of each assembly, which has its global methods. */
#define HS_GLOBAL_TYPE "<Module>"

typedef struct hs_assembly {
    hs_text name;
    hs_metadata metadata;
    struct hs_type_def *types; /* by row, so the first is unused */
} hs_assembly;

typedef struct hs_method_def {
    hs_text name;
    hs_bytes signature; /* the blob */
    uint32_t row;
} hs_method_def;

typedef struct hs_method_defs {
    const hs_method_def *items;
    size_t count;
} hs_method_defs;

typedef struct hs_type_def {
    const hs_assembly *assembly;
    hs_text name; /* "Ns.Outer/Middle/Inner", or ".Program" with no namespace */
    uint32_t row;
    uint32_t outer;           /* the row of the type that it is nested in, or 0 */
    uint32_t parameter_count; /* of a generic type, with those of the types around it */
    hs_method_defs methods;   /* by name; made on first use */
} hs_type_def;

/* *out points into `bytes`, and may not move afterwards. The size of its types' names is added to
 * *name_size, which the assemblies of one app share. The caller names the file. */
bool hs_assembly_read(hs_assembly *out, hs_arena *arena, hs_bytes bytes, uint64_t *name_size,
                      hs_error *error);
/* Writes the name of a TypeDef or TypeRef, as "Ns.Outer/Inner" or "Program". Gives the name of its
 * assembly, which is empty if the token is damaged. */
hs_text hs_assembly_spell_type(hs_buffer *out, const hs_assembly *assembly, uint32_t token);
/* Writes only its own namespace and name, without the types around it. */
void hs_assembly_spell_own_name(hs_buffer *out, const hs_assembly *assembly, uint32_t token);
/* The TypeDef or TypeRef that such a type is nested in, or 0. */
uint32_t hs_assembly_outer_type(const hs_assembly *assembly, uint32_t token);
/* The name of the assembly that defines such a type, if it is not nested. */
hs_text hs_assembly_of_outermost(const hs_assembly *assembly, uint32_t token);

/* Its name without the dot that stands for no namespace. */
hs_text hs_type_plain_name(const hs_type_def *type);
/* Whether it is a struct or an enum. */
bool hs_type_is_value(const hs_type_def *type);

uint32_t hs_type_method_count(const hs_type_def *type);
/* In the order of the metadata, which is that of the source. */
hs_method_def hs_type_method_at(const hs_type_def *type, uint32_t index);
/* The type's methods of that name. `arena` is the one that its assembly was read with. */
hs_method_defs hs_type_find_methods(hs_arena *arena, hs_type_def *type, hs_text name);

#endif
