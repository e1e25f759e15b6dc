#include "formats/dex/match/parts.h"

#include "base/sort.h"
#include "formats/dex/match/moved_code.h"

enum {
    WRAPPER_SIZE = 4, /* fewer than 16 instructions */
    MOST_CALLS_DEEP = 5,
    MOST_TRIED = 64,
};

/* The search for the parts of one method. */
typedef struct search {
    hs_parts_finder *finder;
    const hs_code_graph *graph; /* of the new build */
    hs_moved_code moved;
    size_t tried;
} search;

/* How a method was reached from the match. */
typedef struct route {
    size_t depth;
    hs_share_of_code needed;
} route;

static hs_method_chains new_chains(hs_arena *arena, size_t count)
{
    return (hs_method_chains){hs_keys_new(arena, count), HS_NEW(arena, uint32_t, count)};
}

static void add_to_chain(const hs_method_chains *chains, uint32_t key, uint32_t method)
{
    uint32_t *first = hs_keys_at(&chains->first, key);
    chains->next[method] = *first;
    *first = method;
}

hs_parts_finder hs_parts_finder_new(hs_arena *arena, const hs_match_state *state)
{
    const hs_code_graph *graph = &state->graphs[HS_NEW_BUILD];
    hs_parts_finder finder = {state, arena, new_chains(arena, graph->nodes.count),
                              new_chains(arena, graph->nodes.count)};
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const hs_node *node = &graph->nodes.items[i];
        if (node->match != HS_NONE || !hs_node_size(node))
            continue;
        add_to_chain(&finder.by_id, node->method.id, i);
        if (hs_node_is_ordinary_method(node) && hs_moved_code_key(node) != HS_NONE)
            add_to_chain(&finder.by_code, hs_moved_code_key(node), i);
    }
    return finder;
}

static void add_once(hs_node_list *list, hs_arena *arena, uint32_t node)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == node)
            return;
    HS_PUSH(arena, list, node);
}

static bool search_calls(search *self, const hs_node *caller, route by);

/* Adds a new method if it has old code, or is on the way to some. Returns whether it did. */
static bool try_method(search *self, uint32_t index, route by)
{
    const hs_node *method = &self->graph->nodes.items[index];
    if (!hs_node_size(method) || method->match != HS_NONE || ++self->tried > MOST_TRIED)
        return false;
    bool is_part = hs_moved_code_judge(&self->moved, method) >= by.needed;
    /* What a large new method calls is mostly its own work. */
    if (!is_part && hs_node_size(method) > WRAPPER_SIZE)
        by.needed = HS_HAS_ALL;
    if (++by.depth < MOST_CALLS_DEEP)
        is_part |= search_calls(self, method, by);
    if (is_part)
        add_once(&self->finder->found, self->finder->arena, index);
    return is_part;
}

/* Tries the code that a call can reach: the method, what implements an abstract one, or the body of
 * a lambda that is made. */
static bool try_call(search *self, uint32_t index, route by)
{
    const hs_node *callee = &self->graph->nodes.items[index];
    const hs_node *class = &self->graph->nodes.items[callee->owner];
    const hs_method_chains *by_id = &self->finder->by_id;
    bool has_found = false;
    if (!hs_node_size(callee)) {
        for (uint32_t at = *hs_keys_at(&by_id->first, callee->method.id);
             at != HS_NONE && self->tried < MOST_TRIED; at = by_id->next[at])
            has_found |= try_method(self, at, by);
    } else if (class->is_numbered && class->match == HS_NONE &&
               !hs_node_is_ordinary_method(callee)) {
        for (uint32_t at = callee->owner + 1; at < class->end && self->tried < MOST_TRIED; at++)
            has_found |= try_method(self, at, by);
    } else {
        has_found = try_method(self, index, by);
    }
    return has_found;
}

static bool search_calls(search *self, const hs_node *caller, route by)
{
    bool has_found = false;
    for (uint32_t i = caller->first_edge; i < caller->edge_end; i++) {
        uint32_t to = self->graph->edges.items[i].to;
        if (hs_edge_method(self->graph, i) && to != self->moved.old->match)
            has_found |= try_call(self, to, by);
    }
    return has_found;
}

/* The one new method with the very same code; or else HS_NONE. */
static uint32_t find_same_code(const hs_parts_finder *finder, const hs_node *old)
{
    uint32_t key = hs_node_is_ordinary_method(old) ? hs_moved_code_key(old) : HS_NONE;
    uint32_t first = key == HS_NONE ? HS_NONE : *hs_keys_at(&finder->by_code.first, key);
    return first != HS_NONE && finder->by_code.next[first] == HS_NONE ? first : HS_NONE;
}

/* Methods that were alike and have been pulled up into one are each as good a match for it, and so
 * none is paired. */
static void find_pulled_up(hs_parts_finder *finder, const hs_node *old)
{
    uint32_t same = find_same_code(finder, old);
    if (same != HS_NONE && !hs_node_has_given_name(old) &&
        !hs_match_node(finder->state, HS_OLD_BUILD, old->owner)->is_numbered &&
        hs_match_node(finder->state, HS_NEW_BUILD, same)->method.stem == old->method.stem)
        HS_PUSH(finder->arena, &finder->found, same);
}

static void find_moved_out(hs_parts_finder *finder, const hs_node *old)
{
    search self = {finder, &finder->state->graphs[HS_NEW_BUILD],
                   hs_moved_code_of(finder->state, old)};
    const hs_node *now = self.moved.now;
    if (search_calls(&self, now, (route){0, HS_HAS_SOME}))
        return;
    /* The graph lacks a call that goes through unchanged code, such as an old interface. */
    bool only_forwards = self.moved.is_wrapper && hs_node_size(now) < hs_node_size(old);
    for (uint32_t i = now->first_edge; i < now->edge_end; i++) {
        const hs_node *callee = hs_edge_method(self.graph, i);
        only_forwards &= !callee || callee->match == HS_NONE || !hs_node_is_ordinary_method(callee);
    }
    uint32_t same = only_forwards ? find_same_code(finder, old) : HS_NONE;
    if (same != HS_NONE)
        HS_PUSH(finder->arena, &finder->found, same);
}

static void find_of_method(hs_parts_finder *finder, const hs_node *old)
{
    finder->found.count = 0;
    if (old->match == HS_NONE)
        find_pulled_up(finder, old);
    else if (hs_node_size(old) &&
             hs_match_node(finder->state, HS_NEW_BUILD, old->match)->method.body !=
                 old->method.body)
        find_moved_out(finder, old);
}

static int node_order(const void *left, const void *right)
{
    return HS_ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

/* A class's parts are the new classes that have its code in most of their methods. */
static void find_of_class(hs_parts_finder *finder, const hs_node *old)
{
    const hs_node *nodes = finder->state->graphs[HS_NEW_BUILD].nodes.items;
    hs_node_list *taken = &finder->of_class;
    taken->count = 0;
    for (const hs_node *method = old + 1; method < old + (old->end - old->owner); method++) {
        find_of_method(finder, method);
        if (method->match != HS_NONE)
            HS_PUSH(finder->arena, &finder->found, method->match);
        for (size_t i = 0; i < finder->found.count; i++)
            if (nodes[nodes[finder->found.items[i]].owner].match == HS_NONE)
                HS_PUSH(finder->arena, taken, finder->found.items[i]);
    }
    HS_SORT(taken, node_order);
    finder->found.count = 0;
    for (size_t i = 0; i < taken->count;) {
        uint32_t class = nodes[taken->items[i]].owner, count = 0, all = 0;
        for (; i < taken->count && taken->items[i] < nodes[class].end; i++)
            count += i == 0 || taken->items[i] != taken->items[i - 1];
        for (uint32_t method = class + 1; method < nodes[class].end; method++)
            all += hs_node_is_ordinary_method(&nodes[method]);
        if (2 * count > all)
            HS_PUSH(finder->arena, &finder->found, class);
    }
}

hs_node_list hs_parts_find(hs_parts_finder *finder, const hs_node *old)
{
    (hs_node_is_class(old) ? find_of_class : find_of_method)(finder, old);
    return finder->found;
}
