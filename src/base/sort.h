/* Sorting. Equal items keep their order, which each C library's qsort would change in its own way.
 * A list that is in order takes little time. */
#ifndef HS_BASE_SORT_H
#define HS_BASE_SORT_H

#include "base/text.h"

void hs_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));
/* NOLINTNEXTLINE(bugprone-sizeof-*): the items may be pointers */
#define HS_SORT(list, compare) hs_sort((list)->items, (list)->count, sizeof *(list)->items, compare)

/* For items that start with an hs_text, in the order of that. It is much quicker than hs_sort where
 * texts have long prefixes in common, as names do. */
void hs_sort_by_text(void *items, size_t count, size_t item_size);
#define HS_SORT_TEXTS(list) hs_sort_by_text((list)->items, (list)->count, sizeof *(list)->items)

/* For a list of uint64_t. */
int hs_numbers_order(const void *a, const void *b);

typedef struct hs_ranked {
    uint64_t rank;
    const void *item;
} hs_ranked;

/* By rank. It is quicker than hs_sort, since it calls no function and the items stay in place. */
void hs_sort_ranked(hs_ranked *items, size_t count);

#endif
