/* Pairing things of an old build with things of a new one, by the clues that they share. */
#ifndef HS_FORMATS_DEX_MATCH_LIKENESS_H
#define HS_FORMATS_DEX_MATCH_LIKENESS_H

#include "base/text.h"

typedef enum hs_era { HS_BEFORE, HS_AFTER, HS_ERA_COUNT } hs_era;

typedef struct hs_clue {
    uint32_t key;
    uint16_t shared;  /* how much it says for a pair if both have it, before rarity is weighed in */
    uint16_t missing; /* and how much against, if only one has */
} hs_clue;

typedef struct hs_suspect {
    uint32_t node;  /* the caller's number for it */
    uint32_t group; /* it pairs only with one of the same group */
    uint32_t first_clue, clue_end;
} hs_suspect;

typedef struct hs_lineup {
    hs_arena *arena;
    HS_LIST(hs_suspect) suspects[HS_ERA_COUNT];
    HS_LIST(hs_clue) clues;
} hs_lineup;

/* Likeness is the share of the evidence that speaks for a pair, in thousandths. */
typedef struct hs_standard {
    uint32_t least;
    uint32_t
        lead; /* the next best of either must be this many percent further from a perfect fit */
} hs_standard;

typedef struct hs_pair {
    uint32_t nodes[HS_ERA_COUNT];
} hs_pair;
typedef HS_LIST(hs_pair) hs_pairs;

/* The pairs in which each is the other's best, to that standard. Uses the lineup up. */
hs_pairs hs_lineup_pair(hs_lineup *lineup, hs_standard standard);

#endif
