/* Pairs of a removed and an added entry that differ only in the numbers that a compiler gave to
 * lambdas and other synthetic code. */
#ifndef HS_COMMANDS_DIFF_RENUMBERED_H
#define HS_COMMANDS_DIFF_RENUMBERED_H

#include "engine/runtime.h"

typedef struct hs_difference {
    const hs_entry *old, *new; /* NULL for a side that lacks the entry */
    const hs_entry *partner;   /* the same under other numbers, on that side; may be NULL */
} hs_difference;

typedef HS_LIST(hs_difference) hs_differences;

/* Sets the partners. Where several entries are alike, they are paired in their order. */
void hs_pair_renumbered(hs_differences *differences, hs_arena *arena, const hs_runtime *runtime);

#endif
