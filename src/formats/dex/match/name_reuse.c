#include "formats/dex/match/name_reuse.h"

static bool keeps_body(const hs_match_state *state, const hs_node *old_method)
{
    const hs_node *nodes = state->graphs[HS_NEW_BUILD].nodes.items;
    return old_method->match != HS_NONE &&
           nodes[old_method->match].method.body == old_method->method.body;
}

bool hs_method_name_may_be_reused(const hs_match_state *state, uint32_t old)
{
    const hs_node *node = &state->graphs[HS_OLD_BUILD].nodes.items[old];
    return !hs_node_is_class(node) && hs_node_is_ordinary_method(node) &&
           !keeps_body(state, node) &&
           state->graphs[HS_NEW_BUILD].nodes.items[node->match].method.stem == node->method.stem;
}

bool hs_class_name_may_be_reused(const hs_match_state *state, uint32_t old)
{
    const hs_node *nodes = state->graphs[HS_OLD_BUILD].nodes.items;
    size_t count = 0, kept = 0;
    for (uint32_t i = old + 1; i < nodes[old].end; i++) {
        count += hs_node_is_ordinary_method(&nodes[i]);
        kept += hs_node_is_ordinary_method(&nodes[i]) && keeps_body(state, &nodes[i]);
    }
    return 2 * kept < count;
}

bool hs_code_was_extracted(const hs_match_state *state, hs_pair same_name)
{
    const hs_code_graph *graph = &state->graphs[HS_NEW_BUILD];
    const hs_node *nodes = graph->nodes.items;
    uint32_t extracted =
        state->graphs[HS_OLD_BUILD].nodes.items[same_name.nodes[HS_OLD_BUILD]].match;
    uint32_t first = same_name.nodes[HS_NEW_BUILD], last = HS_MAX(nodes[first].end, first + 1) - 1;
    if (extracted == HS_NONE || nodes[first].match != HS_NONE)
        return false;
    for (uint32_t i = nodes[first].first_edge; i < nodes[last].edge_end; i++) {
        uint32_t used = graph->edges.items[i].to;
        if (used != HS_NONE && (used == extracted || nodes[used].owner == extracted))
            return true;
        const hs_node *between = hs_edge_method(graph, i);
        if (between && between->match == HS_NONE && hs_node_uses(graph, between, extracted))
            return true;
    }
    return false;
}
