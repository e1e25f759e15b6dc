/* A line on a terminal that says how far a long job has come. Elsewhere it shows nothing. */
#ifndef HS_BASE_PROGRESS_H
#define HS_BASE_PROGRESS_H

#include "base/text.h"

typedef struct hs_progress {
    const char *activity; /* the only field to set at first */
    uint64_t due;         /* when the line is next drawn, in milliseconds */
    bool is_shown;
} hs_progress;

/* A job that takes under half a second is never shown. */
void hs_progress_show(hs_progress *progress, size_t done, size_t total);
void hs_progress_end(hs_progress *progress);

#endif
