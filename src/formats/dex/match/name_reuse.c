#include "formats/dex/match/name_reuse.h"

enum { MOST_TRIED = 64 };

static bool keeps_body(const hs_match_state *state, const hs_node *old_method)
{
    const hs_node *nodes = state->graphs[HS_NEW_BUILD].nodes.items;
    return old_method->match != HS_NONE &&
           nodes[old_method->match].method.body == old_method->method.body;
}

bool hs_method_name_may_be_reused(const hs_match_state *state, uint32_t old)
{
    const hs_node *node = &state->graphs[HS_OLD_BUILD].nodes.items[old];
    return hs_node_is_ordinary_method(node) && !keeps_body(state, node) &&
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

typedef struct trail {
    const hs_code_graph *graph;
    const hs_node *first, *end; /* the code that is looked for: a method, or a class and its own */
    size_t tried;
} trail;

static bool is_end_of(const trail *self, const hs_node *used)
{
    bool is_abstract = !hs_node_is_class(used) && !hs_node_size(used);
    for (const hs_node *node = self->first; is_abstract && node < self->end; node++)
        if (node->method.id == used->method.id)
            return true;
    return used >= self->first && used < self->end;
}

/* Whether a node uses that code, perhaps through an interface or through new methods. */
static bool leads_there(trail *self, const hs_node *user)
{
    for (uint32_t i = user->first_edge; i < user->edge_end; i++) {
        uint32_t to = self->graph->edges.items[i].to;
        const hs_node *used = to == HS_NONE ? NULL : &self->graph->nodes.items[to];
        if (used &&
            (is_end_of(self, used) || (used->match == HS_NONE && hs_node_size(used) &&
                                       ++self->tried <= MOST_TRIED && leads_there(self, used))))
            return true;
    }
    return false;
}

static const hs_node *end_of(const hs_code_graph *graph, const hs_node *node)
{
    return hs_node_is_class(node) ? &graph->nodes.items[node->end] : node + 1;
}

bool hs_code_was_extracted(const hs_match_state *state, hs_pair same_name)
{
    const hs_code_graph *graph = &state->graphs[HS_NEW_BUILD];
    uint32_t extracted = hs_match_node(state, HS_OLD_BUILD, same_name.nodes[HS_OLD_BUILD])->match;
    const hs_node *holder = &graph->nodes.items[same_name.nodes[HS_NEW_BUILD]];
    if (extracted == HS_NONE || holder->match != HS_NONE)
        return false;
    const hs_node *code = &graph->nodes.items[extracted];
    trail self = {graph, code, end_of(graph, code)};
    bool was_extracted = code->is_numbered; /* into a lambda, since no one gives such a name */
    for (const hs_node *user = holder; !was_extracted && user < end_of(graph, holder); user++)
        was_extracted = leads_there(&self, user);
    return was_extracted;
}
