/* A node has one match, but its code may now be in several places. The others are its parts: the
 * body behind a bridge or a new overload, an extracted helper, or the method of a delegate. */
#ifndef HS_FORMATS_DEX_MATCH_PARTS_H
#define HS_FORMATS_DEX_MATCH_PARTS_H

#include "formats/dex/match/state.h"

typedef HS_LIST(uint32_t) hs_node_list;

/* The new methods with code and no match, chained by a key. */
typedef struct hs_method_chains {
    hs_keys first;
    uint32_t *next;
} hs_method_chains;

typedef struct hs_parts_finder {
    const hs_match_state *state;
    hs_arena *arena;
    hs_method_chains by_id, by_code;
    hs_node_list found, of_class;
} hs_parts_finder;

/* The matching must be finished. */
hs_parts_finder hs_parts_finder_new(hs_arena *arena, const hs_match_state *state);

/* The parts of an old class or method, as nodes of the new build. Valid until the next call. */
hs_node_list hs_parts_find(hs_parts_finder *finder, const hs_node *old);

#endif
