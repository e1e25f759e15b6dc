/* Perfetto's traces of a whole device, reduced to ART's slices and the processes that they are of.
 */
#ifndef HS_FORMATS_TRACE_PERFETTO_H
#define HS_FORMATS_TRACE_PERFETTO_H

#include "base/names.h"
#include "formats/trace/processes.h"

/* All slices of one name and pid. */
typedef struct hs_slice {
    uint32_t pid;
    hs_text name;
    hs_span span;
} hs_slice;

typedef struct hs_perfetto {
    hs_arena *arena;
    hs_processes processes;
    HS_LIST(hs_slice) slices; /* those that name a method or a class */
    hs_span span;             /* of all kernel events */
    uint64_t packet_count, event_count;
    bool is_cut;
    bool has_lost_events;
    bool has_any_slice;
    bool has_compiled;       /* there is a slice of the JIT's, with or without a name */
    bool names_compiled;     /* and one has a name */
    bool leaves_out_runtime; /* its settings are there, and lack ART's category */
} hs_perfetto;

bool hs_perfetto_recognise(hs_bytes bytes);
/* A trace that is cut off is read to its last whole packet. */
bool hs_perfetto_read(hs_perfetto *out, hs_arena *arena, const hs_file *file, hs_error *error);

#endif
