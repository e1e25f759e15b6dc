#include "formats/dex/match/namesake.h"

static bool keeps_body(const hs_match *match, const hs_node *old_method)
{
    const hs_node *nodes = match->graphs[HS_AFTER].nodes.items;
    return old_method->partner != HS_NONE &&
           nodes[old_method->partner].method.body == old_method->method.body;
}

static bool has_own_work(const hs_node *method)
{
    return (method->method.traits & HS_TRAIT_SIZE) &&
           !(method->method.traits & HS_TRAIT_CONSTRUCTOR);
}

bool hs_namesake_method_differs(const hs_match *match, uint32_t old)
{
    const hs_node *node = &match->graphs[HS_BEFORE].nodes.items[old];
    return !hs_node_is_class(node) && has_own_work(node) && !keeps_body(match, node) &&
           match->graphs[HS_AFTER].nodes.items[node->partner].method.stem == node->method.stem;
}

bool hs_namesake_class_differs(const hs_match *match, uint32_t old)
{
    const hs_node *nodes = match->graphs[HS_BEFORE].nodes.items;
    size_t count = 0, kept = 0;
    for (uint32_t i = old + 1; i < nodes[old].end; i++) {
        count += has_own_work(&nodes[i]);
        kept += has_own_work(&nodes[i]) && keeps_body(match, &nodes[i]);
    }
    return 2 * kept < count;
}

bool hs_namesake_delegates(const hs_match *match, hs_pair namesakes)
{
    const hs_code_graph *graph = &match->graphs[HS_AFTER];
    const hs_node *nodes = graph->nodes.items;
    uint32_t heir = match->graphs[HS_BEFORE].nodes.items[namesakes.nodes[HS_BEFORE]].partner;
    uint32_t first = namesakes.nodes[HS_AFTER], last = HS_MAX(nodes[first].end, first + 1) - 1;
    if (heir == HS_NONE || nodes[first].partner != HS_NONE)
        return false;
    for (uint32_t i = nodes[first].first_link; i < nodes[last].link_end; i++) {
        uint32_t used = graph->edges.items[i].to;
        if (used != HS_NONE && (used == heir || nodes[used].owner == heir))
            return true;
    }
    return false;
}
