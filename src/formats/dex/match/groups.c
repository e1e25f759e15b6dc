#include "formats/dex/match/groups.h"

#include "formats/dex/match/stem.h"

enum { LEAST_SIZE_IF_SHRUNK = 4 };

/* Combines `key` with a matched class, so that the group is the same in both builds. */
static uint32_t group_within(const hs_match_state *state, hs_match_side side, uint32_t class,
                             uint32_t key)
{
    const hs_node *node = hs_match_node(state, side, class);
    if (node->match == HS_NONE)
        return HS_NONE;
    return hs_key_join(side == HS_NEW_BUILD ? class : node->match, key);
}

/* The part of an inner class's name that follows the name of its outer class. */
static hs_text inner_name(const hs_match_state *state, hs_match_side side, const hs_node *class)
{
    return hs_text_from(class->class->name,
                        hs_match_node(state, side, class->outer)->class->name.size - 1);
}

uint32_t hs_group_by_class_name(const hs_match_state *state, hs_match_side side,
                                const hs_node *node)
{
    if (!hs_node_is_class(node) || node->is_minified)
        return HS_NONE;
    if (node->outer == HS_NONE)
        return node->is_numbered ? HS_NONE : hs_key_of(node->class->name);
    hs_stem stem = hs_stem_of(inner_name(state, side, node));
    return stem.is_numbered ? HS_NONE : group_within(state, side, node->outer, stem.key);
}

uint32_t hs_group_by_simple_name(const hs_match_state *state, hs_match_side side,
                                 const hs_node *node)
{
    (void)state, (void)side;
    return hs_node_is_top_class(node) ? hs_key_of(hs_class_simple_name(node->class->name))
                                      : HS_NONE;
}

uint32_t hs_group_by_simple_name_and_code(const hs_match_state *state, hs_match_side side,
                                          const hs_node *node)
{
    uint32_t name = hs_group_by_simple_name(state, side, node);
    return name == HS_NONE ? HS_NONE : hs_key_join(name, node->code_hash);
}

static bool is_named_method(const hs_node *node)
{
    return !hs_node_is_class(node) && !hs_node_has_given_name(node);
}

uint32_t hs_group_by_method_name(const hs_match_state *state, hs_match_side side,
                                 const hs_node *node)
{
    /* In minified code, a signature is made of names that have no meaning either. */
    if (!is_named_method(node) || hs_match_node(state, side, node->owner)->is_minified)
        return HS_NONE;
    return group_within(state, side, node->owner, node->method.id);
}

uint32_t hs_group_by_selector(const hs_match_state *state, hs_match_side side, const hs_node *node)
{
    if (!is_named_method(node))
        return HS_NONE;
    return group_within(state, side, node->owner,
                        hs_key_join(hs_match_selector(node), node->method.result));
}

uint32_t hs_group_by_signature(const hs_match_state *state, hs_match_side side, const hs_node *node)
{
    const hs_edge *edges = state->graphs[side].edges.items;
    uint32_t group = hs_group_by_selector(state, side, node);
    /* A method mentions those classes first. */
    for (uint32_t i = node->first_edge; group != HS_NONE && i < node->edge_end; i++) {
        const hs_node *class =
            edges[i].to == HS_NONE ? NULL : hs_match_node(state, side, edges[i].to);
        if (!class || !hs_node_is_class(class))
            break;
        group = hs_key_join(group, class->match == HS_NONE ? 0 : hs_match_key(state, side, class));
    }
    return group;
}

uint32_t hs_group_by_stem(const hs_match_state *state, hs_match_side side, const hs_node *node)
{
    return is_named_method(node) ? group_within(state, side, node->owner, node->method.stem)
                                 : HS_NONE;
}

uint32_t hs_group_by_numbered_name(const hs_match_state *state, hs_match_side side,
                                   const hs_node *node)
{
    if (!node->is_numbered)
        return HS_NONE;
    if (!hs_node_is_class(node))
        return group_within(state, side, node->owner, node->method.id);
    if (node->outer == HS_NONE)
        return hs_key_of(node->class->name);
    return group_within(state, side, node->outer, hs_key_of(inner_name(state, side, node)));
}

uint32_t hs_group_by_scope(const hs_match_state *state, hs_match_side side, const hs_node *node)
{
    if (!hs_node_is_class(node)) {
        bool is_constructor = node->method.traits & HS_TRAIT_CONSTRUCTOR;
        return group_within(state, side, node->owner, is_constructor ? node->method.stem : HS_NONE);
    }
    if (!node->is_numbered)
        return 0;
    uint32_t named_outer = node->outer;
    while (named_outer != HS_NONE && hs_match_node(state, side, named_outer)->is_numbered)
        named_outer = hs_match_node(state, side, named_outer)->outer;
    return named_outer == HS_NONE ? hs_key_of(hs_class_nest(node->class->name))
                                  : group_within(state, side, named_outer, HS_NONE - 1);
}

uint32_t hs_group_by_scope_and_stem(const hs_match_state *state, hs_match_side side,
                                    const hs_node *node)
{
    uint32_t scope = hs_group_by_scope(state, side, node);
    if (scope == HS_NONE || !hs_node_is_class(node) || !node->is_numbered)
        return scope;
    hs_text name = node->class->name;
    return hs_key_join(scope, hs_stem_of(hs_text_from(name, hs_class_nest(name).size)).key);
}

uint32_t hs_group_named_classes(const hs_match_state *state, hs_match_side side,
                                const hs_node *node)
{
    return hs_node_is_class(node) && !node->is_numbered ? hs_group_by_scope(state, side, node)
                                                        : HS_NONE;
}

uint32_t hs_group_movable(const hs_match_state *state, hs_match_side side, const hs_node *node)
{
    if (hs_node_is_class(node))
        return node->is_numbered ? 0 : HS_NONE;
    /* A method of a numbered class moves only with its class. Small methods of a shrunk app are
     * left out, because the shrinker itself moves some, such as bridges, and does not record
     * that. */
    uint32_t least_size = state->graphs[side].outline.header.is_mapped ? LEAST_SIZE_IF_SHRUNK : 1;
    bool can_move = hs_node_size(node) >= least_size &&
                    !(node->method.traits & HS_TRAIT_CONSTRUCTOR) &&
                    !hs_match_node(state, side, node->owner)->is_numbered;
    return can_move ? 1 : HS_NONE;
}

uint32_t hs_group_movable_by_stem(const hs_match_state *state, hs_match_side side,
                                  const hs_node *node)
{
    return is_named_method(node) && hs_group_movable(state, side, node) != HS_NONE
               ? node->method.stem
               : HS_NONE;
}
