/* The app's assemblies: which types and methods they define. */
#ifndef HS_FORMATS_MONO_ASSEMBLY_H
#define HS_FORMATS_MONO_ASSEMBLY_H

#include "formats/cil/metadata.h"
#include "formats/mono/aprof.h"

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
    hs_text name; /* as a profile should have it: "Ns.Outer/Middle/Inner", ".Program" */
    uint32_t row;
    uint32_t outer;         /* the row of the type that it is nested in, or 0 */
    hs_method_defs methods; /* by name; made on first use */
} hs_type_def;

typedef HS_LIST(hs_type_def *) hs_type_defs;

/* Several may have one name, as builds for two ABIs do: then what either defines is defined. */
typedef struct hs_assemblies {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(const hs_assembly *) all;
    hs_names names;
    hs_names type_names;
    HS_LIST(hs_type_defs) types; /* by the number of their name */
    uint64_t name_size;
} hs_assemblies;

/* `bytes` must last as long as the set. The caller names the file. */
bool hs_assemblies_add(hs_assemblies *app, hs_bytes bytes, hs_error *error);

static inline bool hs_assemblies_have(const hs_assemblies *app, hs_text assembly)
{
    return hs_names_find(&app->names, assembly) != HS_NONE;
}

/* The types of all assemblies that a recorded name can mean. Mono records a type that is nested
 * twice as ".Middle/Inner", so those whose names end so are among them. */
hs_type_defs hs_assemblies_find(const hs_assemblies *app, hs_text name);
hs_method_defs hs_assemblies_methods(const hs_assemblies *app, hs_type_def *type, hs_text name);

#endif
