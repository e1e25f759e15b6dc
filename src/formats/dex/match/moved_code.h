/* Judges whether a method of the new build holds code that an old method had and its match lacks.
 */
#ifndef HS_FORMATS_DEX_MATCH_MOVED_CODE_H
#define HS_FORMATS_DEX_MATCH_MOVED_CODE_H

#include "formats/dex/match/state.h"

typedef struct hs_moved_code {
    const hs_match_state *state;
    const hs_node *old, *now;      /* a method and its match */
    hs_mention_list before, after; /* what the two mention */
    size_t kept;                   /* how many of those they share */
    bool is_wrapper;               /* the match has kept half or fewer */
} hs_moved_code;

/* A candidate that does much else counts as having none. */
typedef enum hs_share_of_code { HS_HAS_NONE, HS_HAS_SOME, HS_HAS_ALL } hs_share_of_code;

/* `old` has a match. */
hs_moved_code hs_moved_code_of(const hs_match_state *state, const hs_node *old);
hs_share_of_code hs_moved_code_judge(const hs_moved_code *moved, const hs_node *candidate);

/* Equal for methods with the same instructions. HS_NONE for one so small that it may be by chance.
 */
uint32_t hs_moved_code_key(const hs_node *method);

#endif
