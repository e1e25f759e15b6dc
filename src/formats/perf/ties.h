/* Finds the app's method for each Java symbol of a recording. Such a match is called a tie. */
#ifndef HS_FORMATS_PERF_TIES_H
#define HS_FORMATS_PERF_TIES_H

#include "formats/dex/symbols.h"
#include "formats/perf/java.h"

/* The most certain comes first. */
typedef enum hs_perf_tied_by {
    HS_PERF_BY_OFFSET, /* the offset, size and name of its instructions all agree */
    HS_PERF_BY_NAME,
    HS_PERF_AMBIGUOUS,
} hs_perf_tied_by;

typedef struct hs_perf_tie {
    hs_perf_tied_by by;
    hs_dex_refs methods; /* one, unless it is ambiguous */
    hs_text name;        /* bare, as recorded */
} hs_perf_tie;

typedef struct hs_perf_ties {
    hs_perf_accounts accounts;
    HS_LIST(hs_perf_tie) all; /* by account */

    /* These count the interpreted methods in the app's own files whose offsets can be compared. */
    size_t compared_count;
    size_t moved_count;   /* the app has their names, at other offsets */
    size_t missing_count; /* the app does not have their names */
    hs_text first_misfit;
} hs_perf_ties;

hs_perf_ties hs_perf_ties_make(hs_arena *arena, const hs_perf_replay *replay, const hs_app *app);

#endif
