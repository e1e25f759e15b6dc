/* The classes and methods that differ between two outlines, and the mentions that link them. A nest
 * is a top-level class with all the classes inside it. Unchanged nests are left out. */
#ifndef HS_FORMATS_DEX_MATCH_GRAPH_H
#define HS_FORMATS_DEX_MATCH_GRAPH_H

#include "formats/dex/match/outline.h"
#include "formats/dex/match/score.h"

/* A class or a method. A class's methods directly follow it in the list of nodes. A field that
 * holds a node's index is HS_NONE if there is no such node. */
typedef struct hs_node {
    const hs_outline_class *class;
    hs_outline_method method; /* for a class, only `mentions` is set */
    uint32_t owner;           /* the node of `class` */
    uint32_t end;             /* for a class: the node after its last method */
    uint32_t outer;           /* for a class: the class that encloses it */
    uint32_t key;             /* the key by which other code mentions it */
    uint32_t code_hash;       /* a hash of its code that renames do not change */
    uint32_t first_edge, edge_end;
    uint32_t first_use, use_count; /* `first_use` starts the list of edges to it */
    uint32_t match;                /* the matching node in the other graph */
    bool is_numbered, is_minified;
} hs_node;

/* A mention by the node `from`. */
typedef struct hs_edge {
    uint32_t key, from, to, next_use;
} hs_edge;

typedef struct hs_code_graph {
    hs_outline outline;
    uint32_t *node_of_class; /* by index in the outline; HS_NONE if the nest is unchanged */
    HS_LIST(hs_node) nodes;
    HS_LIST(hs_edge) edges;
} hs_code_graph;

/* Fills in the graphs of both builds. The caller has set only their outlines. */
bool hs_code_graphs_build(hs_code_graph *graphs, hs_arena *arena, hs_error *error);

static inline bool hs_node_is_class(const hs_node *node)
{
    return node->end != 0;
}

/* Whether a tool gave it its name, which may then stand for other code in the next build. */
static inline bool hs_node_has_given_name(const hs_node *node)
{
    return node->is_numbered || node->is_minified;
}

/* Whether it is a class that no other encloses, and has a name that a programmer chose. */
static inline bool hs_node_is_top_class(const hs_node *node)
{
    return hs_node_is_class(node) && node->outer == HS_NONE && !hs_node_has_given_name(node);
}

/* See HS_TRAIT_SIZE. It is 0 for a class. */
static inline uint32_t hs_node_size(const hs_node *node)
{
    return node->method.traits & HS_TRAIT_SIZE;
}

/* The method that an edge leads to; NULL if it is any other mention. */
static inline const hs_node *hs_edge_method(const hs_code_graph *graph, uint32_t edge)
{
    uint32_t to = graph->edges.items[edge].to;
    return to == HS_NONE || hs_node_is_class(&graph->nodes.items[to]) ? NULL
                                                                      : &graph->nodes.items[to];
}

/* Whether it is a method that has code and is not a constructor. */
static inline bool hs_node_is_ordinary_method(const hs_node *node)
{
    return hs_node_size(node) && !(node->method.traits & HS_TRAIT_CONSTRUCTOR);
}

/* Whether a class has such a method. */
bool hs_node_has_code(const hs_node *class);
/* Whether it mentions the node `used`. */
bool hs_node_uses(const hs_code_graph *graph, const hs_node *node, uint32_t used);

#endif
