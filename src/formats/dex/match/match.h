/* Matching the classes and methods of an old build to those of a new one, from sure matches
 * outwards. docs/carry.md has the method. */
#ifndef HS_FORMATS_DEX_MATCH_MATCH_H
#define HS_FORMATS_DEX_MATCH_MATCH_H

#include "formats/dex/match/graph.h"

typedef struct hs_match {
    hs_code_graph graphs[HS_ERA_COUNT];
    /* What the matches so far say: the new name of a method's overrides, and of a package. */
    hs_keys new_stems, new_packages;
} hs_match;

/* Sets the partners of the nodes. A node whose match is in doubt gets none. */
void hs_match_run(hs_match *match, hs_arena *arena);

/* Appends what tells the node from others, in terms that mean the same in both builds. */
void hs_match_add_clues(hs_lineup *lineup, const hs_match *match, hs_era era, uint32_t node);

/* The key that a node with a partner has in the new build. */
static inline uint32_t hs_match_key(const hs_match *match, hs_era era, const hs_node *node)
{
    return era == HS_AFTER ? node->key : match->graphs[HS_AFTER].nodes.items[node->partner].key;
}

/* Equal for a method and its overrides. */
static inline uint32_t hs_match_selector(const hs_node *method)
{
    return hs_key_join(method->method.stem, method->method.parameters);
}

#endif
