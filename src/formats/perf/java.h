/* Recognises the symbols that are Java methods, and counts the samples of each. */
#ifndef HS_FORMATS_PERF_JAVA_H
#define HS_FORMATS_PERF_JAVA_H

#include "formats/perf/replay.h"

/* The parts of a symbol's name, in Java's spelling. They point into the name. */
typedef struct hs_perf_java_name {
    hs_text bare; /* `owner.name` */
    hs_text owner, name;
    hs_text result, parameters; /* only Android 9 has them, and only for compiled code */
} hs_perf_java_name;

/* Whether its symbols are methods: interpreted, or compiled by the JIT or ahead of time. */
bool hs_perf_file_is_java(const hs_perf_file *file);
/* False for a trampoline, and for a body that many methods share. */
bool hs_perf_java_name_split(hs_perf_java_name *out, hs_text symbol);

typedef struct hs_perf_hits {
    uint64_t count;
    uint64_t first_time, last_time;
} hs_perf_hits;

typedef struct hs_perf_credit {
    hs_perf_hits top;     /* the samples where it is the innermost Java frame */
    hs_perf_hits stack;   /* those that have it at all */
    uint64_t last_sample; /* so that recursion counts once */
} hs_perf_credit;

/* Marks a Java frame that is not counted. It still keeps the frames further out from counting as
 * `top`. */
#define HS_PERF_NOBODY (HS_NONE - 1)

/* An account is the index of a counter that a symbol's samples are added to. Several symbols can
 * share one. */
typedef struct hs_perf_accounts {
    uint32_t *of_symbol; /* an account, HS_PERF_NOBODY, or HS_NONE if it is not a Java method */
    size_t count;
} hs_perf_accounts;

typedef struct hs_perf_tally {
    hs_perf_credit *credits; /* by account */
    uint64_t sample_count;
    uint64_t java_sample_count; /* those with any Java frame */
} hs_perf_tally;

/* Runs the replay to its end, and counts the samples of the events that are true in `events`. */
bool hs_perf_java_tally(hs_perf_tally *out, hs_arena *arena, hs_perf_replay *replay,
                        const hs_perf_accounts *accounts, const bool *events, hs_error *error);

#endif
