/* The graphs of both builds, and the pairs that have been found so far. */
#ifndef HS_FORMATS_DEX_MATCH_STATE_H
#define HS_FORMATS_DEX_MATCH_STATE_H

#include "formats/dex/match/graph.h"

typedef struct hs_match_state {
    hs_code_graph graphs[HS_SIDE_COUNT];
    /* The renames that the pairs so far imply. They help to match other overrides of a renamed
     * method, and other classes of a moved package. */
    hs_keys renamed_stems;  /* from an old method's selector to its new stem */
    hs_keys moved_packages; /* from an old package's key to the new one's */
} hs_match_state;

/* Makes each node the other's match, and notes the rename that this implies. */
void hs_match_add_pair(hs_match_state *state, hs_pair pair);
/* Clears the match of an old node, if it has one, on both sides. */
void hs_match_remove_pair(hs_match_state *state, uint32_t old_index);

static inline hs_node *hs_match_node(const hs_match_state *state, hs_match_side side,
                                     uint32_t index)
{
    return &state->graphs[side].nodes.items[index];
}

/* The key that a matched node has in the new build. */
static inline uint32_t hs_match_key(const hs_match_state *state, hs_match_side side,
                                    const hs_node *node)
{
    return side == HS_NEW_BUILD ? node->key : hs_match_node(state, HS_NEW_BUILD, node->match)->key;
}

/* A hash of the method's stem and parameters, which its overrides share. */
static inline uint32_t hs_match_selector(const hs_node *method)
{
    return hs_key_join(method->method.stem, method->method.parameters);
}

#endif
