/* Which process had a pid at some time. A trace names a process only after it has started, its
 * events are not in order, and a pid may be used again. */
#ifndef HS_FORMATS_TRACE_PROCESSES_H
#define HS_FORMATS_TRACE_PROCESSES_H

#include "base/map.h"
#include "formats/trace/traced.h"

typedef enum hs_moment_kind { HS_FORKED, HS_NAMED, HS_APP_STARTS, HS_MOMENT_KINDS } hs_moment_kind;

typedef struct hs_moment {
    uint32_t pid;
    hs_moment_kind kind;
    uint64_t time;
    hs_text name; /* once sealed, that of the process from then on; empty if it is not known */
    uint64_t app_start; /* once sealed: when the app in it started, or HS_NEVER */
} hs_moment;

#define HS_NEVER UINT64_MAX

typedef struct hs_processes {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(hs_moment) moments;
    hs_map latest; /* by pid and kind, to leave out repeats */
} hs_processes;

/* Copies the name. False if it tells nothing new. */
bool hs_processes_note(hs_processes *processes, hs_moment moment);
void hs_processes_seal(hs_processes *processes);
/* Of a sealed list. NULL if the trace does not name the process. */
const hs_moment *hs_processes_find(const hs_processes *processes, uint32_t pid, uint64_t time);

#endif
