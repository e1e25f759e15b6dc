/* The events of a .nettrace of version 4 or 5, one at a time. Its memory grows only with the
 * threads and the kinds of event. */
#ifndef HS_FORMATS_CORECLR_TRACE_NETTRACE_H
#define HS_FORMATS_CORECLR_TRACE_NETTRACE_H

#include "base/cursor.h"
#include "base/file.h"
#include "base/map.h"

typedef enum hs_event_provider {
    HS_OTHER_PROVIDER,
    HS_RUNTIME_PROVIDER, /* Microsoft-Windows-DotNETRuntime */
    HS_RUNDOWN_PROVIDER, /* which lists all loaded code as a trace ends */
} hs_event_provider;

typedef struct hs_event_type {
    hs_event_provider provider;
    uint32_t number, version;
} hs_event_type;

typedef struct hs_nettrace_event {
    hs_event_type type;
    hs_cursor payload;
} hs_nettrace_event;

/* A field that a row leaves out keeps its value from the row before. */
typedef struct hs_nettrace_row {
    uint32_t type, sequence, payload_size;
    uint64_t thread; /* that wrote it */
} hs_nettrace_row;

typedef struct hs_nettrace {
    uint32_t version, pointer_size, process_id;
    /* These are final once the last event has been read. */
    uint64_t event_count, lost_count;
    bool is_cut;

    hs_arena *arena;
    const hs_file *file;
    hs_cursor in, rows; /* the file, and the block that is being read */
    bool are_rows_packed;
    hs_nettrace_row row;
    hs_map types;     /* of hs_event_type, by id */
    hs_map sequences; /* of uint32_t: the number of each thread's last event */
    size_t evicted;
} hs_nettrace;

/* Any version, and .NET Core 2's .netperf: hs_nettrace_open refuses the others by name. */
bool hs_nettrace_recognise(hs_bytes bytes);
/* The caller names the file, here and below. */
bool hs_nettrace_open(hs_nettrace *out, hs_arena *arena, const hs_file *file, hs_error *error);
/* The next event of the runtime or its rundown. False at the end, and at any damage. */
bool hs_nettrace_next(hs_nettrace_event *out, hs_nettrace *trace);
/* Fails if the trace was damaged. One that is only cut off is not. */
bool hs_nettrace_finish(hs_nettrace *trace, hs_error *error);

/* A string of a payload, which ends in a zero unit. It is UTF-16. */
hs_bytes hs_nettrace_take_string(hs_cursor *payload);

#endif
