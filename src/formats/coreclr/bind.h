/* Holding methods against the app's assemblies. */
#ifndef HS_FORMATS_CORECLR_BIND_H
#define HS_FORMATS_CORECLR_BIND_H

#include "formats/cil/assemblies.h"
#include "formats/cil/signature.h"
#include "formats/coreclr/method.h"

typedef struct hs_coreclr_overload {
    hs_method_def method;
    uint32_t parameter_count; /* of a generic method */
} hs_coreclr_overload;

typedef struct hs_coreclr_binder {
    const hs_assemblies *app;
    hs_buffer text;
    hs_cil_decoder decoder;
    HS_LIST(hs_coreclr_overload) overloads; /* of the last search */
} hs_coreclr_binder;

hs_coreclr_binder hs_coreclr_binder_new(hs_arena *arena, const hs_assemblies *app);

/* Sets `overloads` to the methods with code that have that type, name and signature, whatever the
 * type arguments. Gives the type, or NULL if there is none. */
const hs_type_def *hs_coreclr_find_overloads(hs_coreclr_binder *binder,
                                             const hs_coreclr_method *method);

/* Gives the type arguments what the app can add: their untold assemblies, and which are shared. */
void hs_coreclr_complete(hs_coreclr_binder *binder, hs_coreclr_method *method);

/* HS_BOUND only if the app defines the method and all its type arguments, so that it can be
 * compiled. Then each definition that it can mean is appended to `found`, unless that is NULL. */
hs_presence hs_coreclr_bind(hs_coreclr_methods *found, hs_coreclr_binder *binder,
                            hs_coreclr_method method);

#endif
