/* Counts Java frames without the app, with one account for each `owner.name`. */
#ifndef HS_FORMATS_PERF_JAVA_NAMES_H
#define HS_FORMATS_PERF_JAVA_NAMES_H

#include "formats/dex/mapping.h"
#include "formats/perf/java.h"

typedef struct hs_perf_java_names {
    hs_perf_accounts accounts;
    hs_names names;       /* by account */
    size_t guessed_count; /* symbols whose short name stands for methods of several names */
} hs_perf_java_names;

/* `mapping` may be NULL. With a mapping, the names are source names. */
hs_perf_java_names hs_perf_java_names_make(hs_arena *arena, const hs_perf_files *files,
                                           const hs_mapping *mapping);

#endif
