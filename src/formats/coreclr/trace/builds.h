/* Whether a trace was recorded on the app's own build. No event has an MVID, and the id of the
 * symbols changes with every commit and with trimming. So this also compares what the trace says of
 * each method: its token, and the size of its IL if the JIT compiled it. */
#ifndef HS_FORMATS_CORECLR_TRACE_BUILDS_H
#define HS_FORMATS_CORECLR_TRACE_BUILDS_H

#include "formats/coreclr/bind.h"
#include "formats/coreclr/trace/catalog.h"

/* What differs in one of the app's assemblies. */
typedef struct hs_build_difference {
    bool has_same_pdb, has_other_pdb;
    bool has_other_tokens; /* so the trace's tokens name nothing in it */
    bool has_other_code;
    uint32_t last_same_type; /* the highest row of a type that has the same token in both */
} hs_build_difference;

typedef struct hs_trace_builds {
    hs_coreclr_binder binder;
    hs_build_difference *differences; /* by the number of an assembly's name in the app */
    hs_names changed;                 /* the methods of the source whose code differs */
    hs_buffer key;
} hs_trace_builds;

/* Compares the symbols of the assemblies. */
hs_trace_builds hs_trace_builds_new(hs_arena *arena, const hs_trace_catalog *catalog,
                                    const hs_assemblies *app);
void hs_trace_builds_compare_method(hs_trace_builds *builds, const hs_coreclr_method *method,
                                    const hs_traced_method *traced);
/* `type` has the name that the trace gives to that token. */
void hs_trace_builds_compare_type(hs_trace_builds *builds, const hs_coreclr_type *type,
                                  uint32_t token);

/* The rest are for when all has been compared. */

/* The app's value type for a token of the trace. NULL if it may have another token in the app. */
const hs_type_def *hs_trace_builds_find_type(const hs_trace_builds *builds, hs_text assembly,
                                             uint32_t token);
/* Whether it is a lambda of a method that has changed, so that its number may now be another's. */
bool hs_trace_builds_doubt(hs_trace_builds *builds, const hs_coreclr_method *method);
/* The names of the app's assemblies that are of another build, sorted; with `in_code`, only those
 * in which a recorded method has changed. */
hs_texts hs_trace_builds_list(const hs_trace_builds *builds, bool in_code);

#endif
