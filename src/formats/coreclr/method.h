/* A method of CoreCLR, and its name as an entry. The name has only what a trace can tell without
 * the app, so that it is the same from every source:
 *
 *     [App]Program+<>c::<Main>b__0_0 instance int32(class System.String)
 *     [Shapes]Geo.Box`1[[App]Program+Local]::Map[System.__Canon] instance !!0(!0)
 *
 * A byte that would be read as part of this syntax is written \xNN. */
#ifndef HS_FORMATS_CORECLR_METHOD_H
#define HS_FORMATS_CORECLR_METHOD_H

#include "formats/cil/assembly.h"
#include "profile/profile.h"

/* Stands for every reference type among type arguments, since those share their code. */
#define HS_SHARED_TYPE "System.__Canon"
#define HS_CORE_LIBRARY "System.Private.CoreLib"
/* An assembly that a trace does not tell, or the start of the name of such a type. */
#define HS_UNTOLD "?"

typedef struct hs_coreclr_types {
    struct hs_coreclr_type *items;
    size_t count;
} hs_coreclr_types;

typedef struct hs_coreclr_type {
    hs_text assembly; /* empty for an argument that is a primitive, shared or wholly untold */
    hs_text name;     /* "Ns.Outer/Inner" */
    hs_coreclr_types arguments;
    /* Once it is found in an app or a .mibc: */
    const hs_assembly *source;
    uint32_t token;
    bool is_value_type;
} hs_coreclr_type;

typedef struct hs_coreclr_method {
    hs_coreclr_type type;
    hs_text name;
    hs_coreclr_types arguments;
    hs_text signature; /* see signature.h */
    hs_bytes blob;     /* once it is found: the signature in the source of its type */
} hs_coreclr_method;

typedef HS_LIST(hs_coreclr_method) hs_coreclr_methods;

static inline hs_coreclr_type hs_coreclr_shared_type(void)
{
    return (hs_coreclr_type){.name = HS_TEXT(HS_SHARED_TYPE)};
}

/* The arguments of a generic method, where not even their number is known. */
hs_coreclr_types hs_coreclr_untold_arguments(hs_arena *arena);
/* Whether a type or an assembly among its own type arguments, or its type's, is untold. */
bool hs_coreclr_is_untold(const hs_coreclr_method *method);

void hs_coreclr_method_write(hs_buffer *out, const hs_coreclr_method *method);
/* Adds it as hot, and does not seal. False if its parts are too damaged to make a name. */
bool hs_coreclr_method_add(hs_profile *profile, hs_buffer *scratch,
                           const hs_coreclr_method *method);

/* Borrows `name`. Returns NULL, or what is wrong with it. */
const char *hs_coreclr_method_parse(hs_coreclr_method *out, hs_arena *arena, hs_text name);
/* Parses a type as the runtime spells it, with no assemblies. False for an array, or if it is
 * damaged. */
bool hs_coreclr_type_parse(hs_coreclr_type *out, hs_arena *arena, hs_text spelled);
/* Whether it parses, and has its control characters escaped. */
bool hs_coreclr_is_name(hs_arena *scratch, hs_kind kind, hs_text name);

/* The parts of a name, in place and still escaped, with no type arguments. */
typedef struct hs_coreclr_parts {
    hs_text assembly, type, method;
} hs_coreclr_parts;
hs_coreclr_parts hs_coreclr_split(hs_text name);

#endif
