/* Runs: sorted lists of distinct texts. Merging reads few texts where runs hardly interleave. */
#ifndef HS_BASE_RUNS_H
#define HS_BASE_RUNS_H

#include "base/text.h"

typedef HS_LIST(hs_texts) hs_sorted_runs;

/* Makes a run of any list. */
void hs_runs_sort(hs_texts *texts);
/* Their union, as one run. */
hs_texts hs_runs_merge(hs_arena *arena, const hs_sorted_runs *runs);

#endif
