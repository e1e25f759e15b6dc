#include "formats/cil/source.h"

enum { MOST_NESTED_LAMBDAS = 8 };

/* A node that mentions one from `first` up to `end`, and is not among those. May be NULL. */
static const hs_node *find_user(const hs_code_graph *graph, const hs_node *first,
                                const hs_node *end)
{
    for (const hs_node *node = first; node < end; node++) {
        for (uint32_t at = node->first_use; at != HS_NONE; at = graph->edges.items[at].next_use) {
            const hs_node *user = &graph->nodes.items[graph->edges.items[at].from];
            if (user < first || user >= end)
                return user;
        }
    }
    return NULL;
}

/* The method in whose source a lambda or a state machine stands, or NULL. */
static const hs_node *find_source(const hs_code_graph *graph, const hs_node *node)
{
    for (size_t depth = 0; node && depth < MOST_NESTED_LAMBDAS; depth++) {
        const hs_node *class = &graph->nodes.items[node->owner];
        if (node != class && node->is_numbered)
            node = find_user(graph, node, node + 1);
        else if (class->is_numbered)
            node = find_user(graph, class, &graph->nodes.items[class->end]);
        else
            return node;
    }
    return NULL;
}

bool hs_cil_may_change_source(const hs_matches *matches, const hs_node *old, const hs_node *new)
{
    const hs_code_graph *graph = &matches->state.graphs[HS_NEW_BUILD];
    const hs_node *from = find_source(&matches->state.graphs[HS_OLD_BUILD], old);
    const hs_node *to = find_source(graph, new);
    if (!from || !to)
        return true;
    const hs_node *now = hs_matches_new_node(matches, from);
    if (!now)
        return false;
    for (uint32_t i = now->first_edge; i < now->edge_end; i++)
        if (graph->edges.items[i].key == to->key)
            return true;
    return now == to;
}
