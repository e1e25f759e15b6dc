/* What HEAD's reflog tells of how a commit came about. Private to the store. */
#ifndef HS_STORE_HISTORY_REFLOG_H
#define HS_STORE_HISTORY_REFLOG_H

#include "store/history/graph.h"

typedef enum hs_creation {
    HS_MADE_ELSEWHERE, /* or too long ago */
    HS_MADE_ANEW,
    HS_MADE_BY_PICKING,
    HS_MADE_BY_REBASING,
    HS_MADE_BY_AMENDING_IT,
} hs_creation;

/* Amends are followed back, up to the commit `earlier` or to the one that was amended first. */
bool hs_reflog_find_creation(hs_creation *out, hs_graph *graph, const hs_commit *commit,
                             const char *earlier, hs_error *error);

#endif
