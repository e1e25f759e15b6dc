/* Naming the type arguments of traced methods. A type's are in its text, without their assemblies.
 * A method's own are only ids, which lead to a module and a token. */
#ifndef HS_FORMATS_CORECLR_TRACE_ARGUMENTS_H
#define HS_FORMATS_CORECLR_TRACE_ARGUMENTS_H

#include "formats/coreclr/trace/builds.h"

typedef struct hs_trace_arguments {
    hs_arena *arena; /* this and the next two are the only fields to set at first */
    const hs_trace_catalog *catalog;
    hs_trace_builds *builds;
    hs_map names;        /* of hs_text, by module and token */
    uint32_t primitives; /* a bit for each element type whose token is among those */
    uint64_t size;       /* of all that it has named */
    /* For the method that was named last: */
    size_t types_left;
    bool lacks_name; /* of a type in one of the app's assemblies */
} hs_trace_arguments;

/* Gives the arguments of a type that was parsed from text their assemblies, and learns the name of
 * each token in it. */
void hs_trace_arguments_learn(hs_trace_arguments *known, hs_coreclr_type *type, uint64_t id);
/* Call once all is learned. */
hs_coreclr_types hs_trace_arguments_name(hs_trace_arguments *known, hs_arena *arena, hs_bytes ids);

#endif
