/* Ticks by function, and the report of them. */
#ifndef HS_FORMATS_DARTINO_TALLY_H
#define HS_FORMATS_DARTINO_TALLY_H

#include "base/buffer.h"
#include "formats/dartino/ticks.h"

typedef struct hs_dartino_tally {
    hs_names functions;       /* functions of one name share a number; the caller sets the arena */
    HS_LIST(uint64_t) counts; /* by that number */
    uint64_t interpreter;     /* the ticks in the snapshots tallied */
    uint64_t unnamed;         /* those of them that are in no named function */
} hs_dartino_tally;

/* Adds the ticks of the snapshot that `info` describes. Fails for binary info, which has no hashtag
 * to identify the snapshot. */
bool hs_dartino_tally_add(hs_dartino_tally *tally, const hs_dartino_ticks *ticks,
                          const hs_dartino_info *info, hs_error *error);
/* The ticks in other snapshots than those tallied. */
uint64_t hs_dartino_tally_foreign(const hs_dartino_tally *tally, const hs_dartino_ticks *ticks);
/* Appends the histogram of a tally of `info` alone. */
void hs_dartino_tally_report(hs_buffer *out, const hs_dartino_tally *tally,
                             const hs_dartino_ticks *ticks, const hs_dartino_info *info);

#endif
