#include "formats/dex/match/dex_parts.h"

enum {
    BRIDGE_SIZE = 3, /* fewer than 8 instructions */
    MOST_CALLERS = 32,
};

static hs_method_name split_name(hs_new_names *names, const hs_node *method)
{
    hs_method_name parts;
    return hs_method_name_split(&parts, hs_new_name(names, method)) ? parts : (hs_method_name){0};
}

static size_t count_parameters(hs_new_names *names, const hs_node *method)
{
    size_t count = 0;
    for (hs_text rest = split_name(names, method).parameters; rest.size; count++)
        hs_descriptor_take(&rest);
    return count;
}

/* The only method of the app that it calls; or else NULL. */
static const hs_node *find_only_callee(const hs_code_graph *graph, const hs_node *caller)
{
    const hs_node *callee = NULL;
    for (uint32_t i = caller->first_edge; i < caller->edge_end; i++) {
        const hs_node *target = hs_edge_method(graph, i);
        if (target && callee)
            return NULL;
        callee = target ? target : callee;
    }
    return callee;
}

/* Behind a bridge is the method itself, with narrower types, whatever has become
 * of its code. An outline has no access flags, so a bridge is known by what it does. */
static const hs_node *find_behind_bridge(const hs_match_state *state, hs_new_names *names,
                                         const hs_node *old, const hs_node *new)
{
    bool is_small = hs_node_is_ordinary_method(new) && hs_node_size(new) <= BRIDGE_SIZE;
    const hs_node *body = is_small ? find_only_callee(names->graph, new) : NULL;
    if (!body || body == new || body->method.stem != new->method.stem || !hs_node_size(body) ||
        body->owner != new->owner)
        return NULL;
    bool was_bridge =
        new->method.body == old->method.body &&
        body->match != HS_NONE &&hs_node_uses(&state->graphs[HS_OLD_BUILD], old, body->match);
    return !was_bridge && count_parameters(names, body) == count_parameters(names, new) ? body
                                                                                        : NULL;
}

/* Whether Kotlin has made `caller` to fill in the default arguments of `method`. */
static bool fills_in_defaults(hs_method_name caller, hs_method_name method)
{
    if (hs_text_is(method.name, "<init>"))
        return hs_text_ends(caller.parameters, HS_TEXT("/DefaultConstructorMarker;"));
    return hs_text_skip(&caller.name, method.name) && hs_text_is(caller.name, "$default");
}

/* The calls that a method had before it gained a parameter now go through that. */
static const hs_node *find_new_default(hs_new_names *names, const hs_node *new)
{
    const hs_code_graph *graph = names->graph;
    uint32_t use = new->first_use;
    for (size_t i = 0; i < MOST_CALLERS && use != HS_NONE; i++) {
        const hs_node *caller = &graph->nodes.items[graph->edges.items[use].from];
        if (caller->match == HS_NONE &&
            caller->owner ==
                new->owner &&fills_in_defaults(split_name(names, caller), split_name(names, new)))
            return caller;
        use = graph->edges.items[use].next_use;
    }
    return NULL;
}

static void add_name(hs_texts *out, hs_new_names *names, const hs_node *part)
{
    if (part)
        HS_PUSH(names->symbols->arena, out, hs_new_name(names, part));
}

void hs_dex_parts_list(hs_texts *out, hs_parts_finder *finder, hs_new_names *names,
                       const hs_node *old)
{
    const hs_node *nodes = names->graph->nodes.items;
    hs_node_list parts = hs_parts_find(finder, old);
    for (size_t i = 0; i < parts.count; i++)
        add_name(out, names, &nodes[parts.items[i]]);
    if (old->match == HS_NONE || !hs_node_size(old))
        return;
    add_name(out, names, find_behind_bridge(finder->state, names, old, &nodes[old->match]));
    if (nodes[old->match].method.parameters != old->method.parameters)
        add_name(out, names, find_new_default(names, &nodes[old->match]));
}
