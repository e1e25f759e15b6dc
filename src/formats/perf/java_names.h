/* Counting Java frames with no app at hand: an account for each bare name. */
#ifndef HS_FORMATS_PERF_JAVA_NAMES_H
#define HS_FORMATS_PERF_JAVA_NAMES_H

#include "formats/dex/mapping.h"
#include "formats/perf/java.h"

typedef struct hs_perf_java_names {
    hs_perf_accounts accounts;
    hs_names names;       /* by account */
    size_t guessed_count; /* symbols whose short name stands for methods of several names */
} hs_perf_java_names;

/* Names are the source's if there is a mapping, which may be NULL. */
hs_perf_java_names hs_perf_java_names_make(hs_arena *arena, const hs_perf_files *files,
                                           const hs_mapping *mapping);

#endif
