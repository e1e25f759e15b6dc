/* What the profiled program did: time in calls, allocations, collections, locks and counters. */
#ifndef HS_FORMATS_MONO_LOG_ACTIVITY_H
#define HS_FORMATS_MONO_LOG_ACTIVITY_H

#include "formats/mono/log/catalog.h"

enum {
    HS_LOG_MOST_DEPTH = 1 << 16, /* deeper calls are counted but not timed; Mono stops at 100 */
    HS_LOG_MOST_LOCKS = 1 << 16, /* waits for further locks are only in the total */
    HS_LOG_GENERATIONS = 3,
    HS_LOG_HANDLE_KINDS = 4,
    HS_LOG_CLAUSE_KINDS = 5,
};

/* Stretches of time, in nanoseconds. */
typedef struct hs_log_spans {
    uint64_t count, total, longest;
} hs_log_spans;

typedef struct hs_log_objects {
    const hs_log_class *type;
    uint64_t count, bytes;
} hs_log_objects;

typedef HS_LIST(hs_log_objects) hs_log_census;

typedef struct hs_log_heap_shot {
    uint64_t time;
    hs_log_census census;
} hs_log_heap_shot;

typedef struct hs_log_counter {
    hs_text section, name;
    uint64_t unit;
    hs_log_value last; /* HS_FORM_ABSENT if it was never sampled */
} hs_log_counter;

typedef struct hs_log_activity {
    hs_log_catalog catalog;
    uint64_t duration, stub_bytes;
    hs_log_census allocations;

    hs_log_spans collections[HS_LOG_GENERATIONS], pauses;
    uint64_t largest_heap, moves;
    uint64_t handles_created[HS_LOG_HANDLE_KINDS], handles_freed[HS_LOG_HANDLE_KINDS];
    HS_LIST(hs_log_heap_shot) heap_shots;

    uint64_t clauses[HS_LOG_CLAUSE_KINDS];
    uint64_t monitors[HS_LOG_FAILED + 1]; /* by state */
    hs_log_spans waits;
    hs_map locks;    /* hs_log_spans by object */
    hs_map counters; /* by index */
} hs_log_activity;

bool hs_log_activity_read(hs_log_activity *out, hs_arena *arena, const hs_file *file,
                          hs_error *error);

#endif
