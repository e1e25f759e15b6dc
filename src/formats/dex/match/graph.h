/* The classes and methods in which two outlines differ, and the links between them.
 * A nest, which is a top-level class with all that it encloses, is left out if it is unchanged. */
#ifndef HS_FORMATS_DEX_MATCH_GRAPH_H
#define HS_FORMATS_DEX_MATCH_GRAPH_H

#include "formats/dex/match/likeness.h"
#include "formats/dex/match/outline.h"

/* A class, which its methods follow, or a method. Numbers of nodes are HS_NONE for none. */
typedef struct hs_node {
    const hs_outline_class *class;
    hs_outline_method method; /* a class has only the mentions */
    uint32_t owner;           /* the node of `class` */
    uint32_t end;             /* of a class: the node after its last method */
    uint32_t outer;           /* of a class: the one that encloses it */
    uint32_t key;             /* as it is mentioned */
    uint32_t look;            /* a blind key of its code */
    uint32_t first_link, link_end;
    uint32_t first_use, use_count; /* the latest link to it */
    uint32_t partner;              /* in the other graph */
    bool is_numbered;
} hs_node;

/* A mention by the node `from`. */
typedef struct hs_edge {
    uint32_t key, from, to, next_use;
} hs_edge;

typedef struct hs_code_graph {
    hs_outline outline;
    uint32_t *node_of_class; /* by its place in the outline; HS_NONE if its nest is unchanged */
    HS_LIST(hs_node) nodes;
    HS_LIST(hs_edge) edges;
} hs_code_graph;

/* There is one for each era, with its outline and nothing else yet. */
bool hs_code_graphs_build(hs_code_graph *graphs, hs_arena *arena, hs_error *error);

static inline bool hs_node_is_class(const hs_node *node)
{
    return node->end != 0;
}

#endif
