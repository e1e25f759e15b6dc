/* The methods of a trace as entries. Each that the JIT compiled or that ran from precompiled code
 * is hot, so that a method does not look cold once it has been compiled ahead. */
#ifndef HS_FORMATS_CORECLR_TRACE_METHODS_H
#define HS_FORMATS_CORECLR_TRACE_METHODS_H

#include "formats/coreclr/trace/builds.h"

/* What became of the methods that are not entries in full. */
typedef struct hs_trace_outcome {
    size_t stubs;            /* the runtime's own, which no assembly defines */
    size_t without_assembly; /* left out */
    size_t doubted;          /* lambdas of changed methods, left out */
    size_t without_details;  /* generic instances that are kept with untold arguments */
    size_t with_untold;      /* the same, where it is a token of the app's that names nothing */
    hs_trace_builds builds;
} hs_trace_outcome;

/* Adds them to the profile, and seals it. The app may have no assemblies. The caller names the
 * file.
 */
bool hs_trace_list_methods(hs_trace_outcome *out, hs_profile *profile,
                           const hs_trace_catalog *catalog, const hs_assemblies *app,
                           hs_error *error);

#endif
