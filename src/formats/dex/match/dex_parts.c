#include "formats/dex/match/dex_parts.h"

enum { ACCESS_BRIDGE = 0x40, MOST_CALLERS = 32 };

static hs_method_name split_name(hs_new_names *names, const hs_node *method)
{
    hs_method_name parts;
    return hs_method_name_split(&parts, hs_new_name(names, method)) ? parts : (hs_method_name){0};
}

/* An outline has no access flags, so the app is asked. */
static bool is_bridge(hs_new_names *names, const hs_node *method)
{
    hs_dex_refs found = {0};
    hs_symbols_find_method(&found, names->symbols, hs_new_name(names, method));
    if (found.count == 0)
        return false;
    const hs_dex *dex = hs_app_dex_at(names->symbols->app, found.items[0].dex);
    uint32_t class = hs_dex_id_at(&dex->methods, found.items[0].index).owner;
    hs_dex_members member = hs_dex_members_of(dex, dex->class_of_type[class]);
    while (hs_dex_members_next(&member))
        if (member.kind >= HS_DIRECT_METHOD && member.index == found.items[0].index)
            return member.access & ACCESS_BRIDGE;
    return false;
}

/* Behind a bridge is the method itself, with narrower types, whatever has become of its code. */
static const hs_node *find_behind_bridge(const hs_match_state *state, hs_new_names *names,
                                         const hs_node *old, const hs_node *now)
{
    for (uint32_t i = now->first_edge; i < now->edge_end; i++) {
        const hs_node *body = hs_edge_method(names->graph, i);
        if (!body || body->owner != now->owner || body->method.stem != now->method.stem ||
            !hs_node_is_ordinary_method(body))
            continue;
        bool was_bridge = now->method.body == old->method.body && body->match != HS_NONE &&
                          hs_node_uses(&state->graphs[HS_OLD_BUILD], old, body->match);
        return !was_bridge && is_bridge(names, now) ? body : NULL;
    }
    return NULL;
}

/* Whether Kotlin has made `caller` to fill in the default arguments of `method`. */
static bool fills_in_defaults(hs_method_name caller, hs_method_name method)
{
    if (hs_text_is(method.name, "<init>"))
        return hs_text_ends(caller.parameters, HS_TEXT("/DefaultConstructorMarker;"));
    return hs_text_skip(&caller.name, method.name) && hs_text_is(caller.name, "$default");
}

/* The calls that a method had before it gained a parameter now go through that. */
static const hs_node *find_new_default(hs_new_names *names, const hs_node *now)
{
    const hs_code_graph *graph = names->graph;
    uint32_t use = now->first_use;
    for (size_t i = 0; i < MOST_CALLERS && use != HS_NONE; i++) {
        const hs_node *caller = &graph->nodes.items[graph->edges.items[use].from];
        if (caller->match == HS_NONE && caller->owner == now->owner &&
            fills_in_defaults(split_name(names, caller), split_name(names, now)))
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
