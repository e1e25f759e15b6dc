#include "profile/counts.h"

#include "base/sort.h"

static int descending(const void *a, const void *b)
{
    return HS_ORDER(*(const uint64_t *)b, *(const uint64_t *)a);
}

uint64_t hs_counts_cutoff(const uint64_t *counts, size_t size, hs_hotness hotness)
{
    if (hotness.coverage >= 100 || size == 0)
        return hotness.least_count;
    hs_arena *arena = hs_arena_new();
    uint64_t *sorted = memcpy(HS_NEW(arena, uint64_t, size), counts, size * sizeof *counts);
    hs_sort(sorted, size, sizeof *sorted, descending);

    /* Doubles are exact for any real total, and a forged one cannot make them wrap. */
    double total = 0, covered = 0;
    for (size_t i = 0; i < size; i++)
        total += (double)sorted[i];
    uint64_t cutoff = UINT64_MAX;
    for (size_t i = 0; i < size && covered * 100 < total * hotness.coverage; i++) {
        cutoff = sorted[i];
        covered += (double)cutoff;
    }
    hs_arena_free(arena);
    return HS_MAX(cutoff, hotness.least_count);
}
