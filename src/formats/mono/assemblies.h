/* The app's assemblies, with their types under the names that Mono records. */
#ifndef HS_FORMATS_MONO_ASSEMBLIES_H
#define HS_FORMATS_MONO_ASSEMBLIES_H

#include "formats/cil/assembly.h"
#include "formats/mono/aprof.h"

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

#endif
