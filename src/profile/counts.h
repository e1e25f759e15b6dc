/* Choosing hot methods from counts of calls or samples. */
#ifndef HS_PROFILE_COUNTS_H
#define HS_PROFILE_COUNTS_H

#include "base/text.h"

typedef struct hs_hotness {
    uint32_t least_count;
    uint32_t coverage; /* percent of the total that the hottest methods must add up to */
} hs_hotness;

/* The least count that is hot under both rules. Methods with equal counts fare alike, so the
 * choice does not depend on their order. It is 0 if neither rule narrows anything. */
uint64_t hs_counts_cutoff(const uint64_t *counts, size_t size, hs_hotness hotness);

#endif
