/* The types and methods that a .NET assembly defines. */
#ifndef HS_FORMATS_CIL_ASSEMBLY_H
#define HS_FORMATS_CIL_ASSEMBLY_H

#include "formats/cil/metadata.h"

typedef struct hs_assembly {
    hs_text name;
    hs_metadata metadata;
    struct hs_type_def *types; /* by row, so the first is unused */
} hs_assembly;

typedef struct hs_method_def {
    hs_text name;
    hs_bytes signature; /* the blob */
} hs_method_def;

typedef struct hs_method_defs {
    const hs_method_def *items;
    size_t count;
} hs_method_defs;

typedef struct hs_type_def {
    const hs_assembly *assembly;
    hs_text name; /* "Ns.Outer/Middle/Inner", or ".Program" with no namespace */
    uint32_t row;
    uint32_t outer;         /* the row of the type that it is nested in, or 0 */
    hs_method_defs methods; /* by name; made on first use */
} hs_type_def;

/* *out points into `bytes`, and may not move afterwards. The size of its types' names is added to
 * *name_size, which the assemblies of one app share. The caller names the file. */
bool hs_assembly_read(hs_assembly *out, hs_arena *arena, hs_bytes bytes, uint64_t *name_size,
                      hs_error *error);
/* The type's methods of that name. `arena` is the one that its assembly was read with. */
hs_method_defs hs_type_find_methods(hs_arena *arena, hs_type_def *type, hs_text name);

#endif
