/* ART's method traces, as `am profile` and Debug.startMethodTracing write them: versions 1 to 5. */
#ifndef HS_FORMATS_TRACE_METHOD_TRACE_H
#define HS_FORMATS_TRACE_METHOD_TRACE_H

#include "base/map.h"
#include "formats/trace/traced.h"

typedef struct hs_method_trace {
    hs_arena *arena;
    const hs_file *file;
    size_t evicted;
    unsigned version;
    bool is_streaming;
    bool is_cut;
    hs_text settings; /* its `key=value` lines; empty if they were cut off */
    hs_map methods;   /* by id */
    uint64_t record_count;
    hs_span span; /* of all records */
} hs_method_trace;

bool hs_method_trace_recognise(hs_bytes bytes);
/* A trace that is cut off among its records is read as far as it goes. */
bool hs_method_trace_read(hs_method_trace *out, hs_arena *arena, const hs_file *file,
                          hs_error *error);

/* Empty if the trace does not have it. */
hs_text hs_method_trace_setting(const hs_method_trace *trace, const char *key);
/* Whether its times are the wall's. A thread's own time does not tell when startup ends. */
bool hs_method_trace_has_wall_clock(const hs_method_trace *trace);

/* The methods that ran. Startup lasts for `window` nanoseconds from the first record. *unnamed
 * counts the ids that ran and have no valid name. */
hs_traced_list hs_method_trace_list(size_t *unnamed, const hs_method_trace *trace, uint64_t window);

#endif
