/* The assemblies of an app, and their types by name. */
#ifndef HS_FORMATS_CIL_ASSEMBLIES_H
#define HS_FORMATS_CIL_ASSEMBLIES_H

#include "base/names.h"
#include "formats/cil/assembly.h"

typedef HS_LIST(hs_type_def *) hs_type_defs;

/* Several may have one name, as builds for two ABIs do: then what either defines is defined. */
typedef struct hs_assemblies {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(const hs_assembly *) all;
    hs_names names;
    HS_LIST(const hs_assembly *) first_named; /* by the number of their name */
    hs_names type_names;
    HS_LIST(hs_type_defs) types; /* by the number of their name */
    uint64_t name_size;
} hs_assemblies;

/* `bytes` must last as long as the set. The caller names the file. */
bool hs_assemblies_add(hs_assemblies *app, hs_bytes bytes, hs_error *error);

/* The first of that name, or NULL. */
const hs_assembly *hs_assemblies_named(const hs_assemblies *app, hs_text name);

static inline bool hs_assemblies_have(const hs_assemblies *app, hs_text assembly)
{
    return hs_assemblies_named(app, assembly) != NULL;
}

/* Lets hs_assemblies_find find a type under another name too. Borrows `name`. */
void hs_assemblies_index(hs_assemblies *app, hs_text name, hs_type_def *type);
/* The types of all assemblies that have that name, as hs_type_def spells it. */
hs_type_defs hs_assemblies_find(const hs_assemblies *app, hs_text name);

#endif
