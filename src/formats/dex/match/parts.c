#include "formats/dex/match/parts.h"

#include "base/sort.h"
#include "formats/dex/match/groups.h"

/* A size is the bit length of a count of instructions. */
enum {
    DISTINCT_SIZE = 3, /* smaller bodies are often equal by chance */
    SKETCHED_SIZE = 4, /* and so are the sketches of smaller ones */
    WRAPPER_SIZE = 4,
};

enum { MOST_CALLS_DEEP = 3, MOST_TRIED = 64 };

/* The search for the parts of one method. */
typedef struct search {
    hs_parts_finder *finder;
    const hs_code_graph *graph; /* of the new build */
    const hs_node *old, *new;
    hs_mention_list before, after; /* what the two mention */
    bool is_wrapper;               /* the match has kept half of those mentions or fewer */
    size_t tried;
} search;

hs_parts_finder hs_parts_finder_new(hs_arena *arena, const hs_match_state *state)
{
    const hs_code_graph *new = &state->graphs[HS_NEW_BUILD];
    hs_parts_finder finder = {state, arena, hs_keys_new(arena, new->nodes.count),
                              HS_NEW(arena, uint32_t, new->nodes.count)};
    for (uint32_t i = 0; i < new->nodes.count; i++) {
        const hs_node *node = &new->nodes.items[i];
        if (node->match != HS_NONE || !hs_node_size(node))
            continue;
        uint32_t *first = hs_keys_at(&finder.first_with_id, node->method.id);
        finder.next_with_id[i] = *first;
        *first = i;
    }
    return finder;
}

/* A key that a mention keeps when its code moves. A call goes by the method's name, since a
 * delegate may have copies of the methods that it calls. Classes say too little, and give HS_NONE.
 */
static uint32_t key_of(const hs_match_state *state, hs_match_side side, const hs_edge *edge)
{
    if (edge->to == HS_NONE)
        return edge->key;
    const hs_node *target = hs_match_node(state, side, edge->to);
    if (hs_node_is_class(target))
        return HS_NONE;
    if (side == HS_OLD_BUILD && target->match != HS_NONE)
        target = hs_match_node(state, HS_NEW_BUILD, target->match);
    bool has_own_name = !hs_node_has_given_name(target) && hs_node_is_ordinary_method(target);
    return has_own_name ? target->method.stem : target->key;
}

static void list_mentions(hs_mention_list *out, const hs_match_state *state, hs_match_side side,
                          const hs_node *method)
{
    for (uint32_t i = method->first_edge; i < method->edge_end; i++) {
        uint32_t key = key_of(state, side, &state->graphs[side].edges.items[i]);
        if (key != HS_NONE)
            hs_mention_list_add(out, key);
    }
}

/* The signs of the old method that a candidate has and the match has not. */
static size_t count_likenesses(const search *self, const hs_node *candidate)
{
    const hs_outline_method *own = &candidate->method, *old = &self->old->method;
    size_t count = hs_node_size(candidate) >= DISTINCT_SIZE && own->stem == old->stem &&
                   !candidate->is_minified;
    for (size_t i = 0; hs_node_size(candidate) >= SKETCHED_SIZE && i < HS_SKETCH_BYTES; i++)
        count += own->sketch[i] == old->sketch[i] && own->sketch[i] != self->new->method.sketch[i];
    return count;
}

/* Whether the candidate has taken over a good share of what the old method did, and does little
 * else. A wrapper may have split its work among many helpers, so there a small share will do if the
 * candidate does nothing else at all. */
static bool has_old_code(const search *self, const hs_node *candidate)
{
    if (candidate->method.body == self->old->method.body &&
        hs_node_size(candidate) >= DISTINCT_SIZE)
        return true;
    size_t taken = count_likenesses(self, candidate), foreign = 0;
    for (uint32_t i = candidate->first_edge; i < candidate->edge_end; i++) {
        uint32_t key = key_of(self->finder->state, HS_NEW_BUILD, &self->graph->edges.items[i]);
        if (key == HS_NONE)
            continue;
        if (!hs_mention_list_has(&self->before, key))
            foreign++;
        else if (!hs_mention_list_has(&self->after, key))
            taken++;
    }
    bool has_good_share = 4 * taken >= self->before.count && taken >= 3 * foreign;
    if (!self->is_wrapper)
        return taken >= 4 && has_good_share;
    return (taken >= 2 && has_good_share) || (taken >= 3 && foreign == 0);
}

static void add_once(hs_node_list *list, hs_arena *arena, uint32_t node)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == node)
            return;
    HS_PUSH(arena, list, node);
}

static bool search_calls(search *self, const hs_node *caller, size_t depth);

/* Adds a new method if it has old code, or is a wrapper on the way to some. Returns whether it did.
 */
static bool try_method(search *self, uint32_t index, size_t depth)
{
    const hs_node *method = &self->graph->nodes.items[index];
    if (!hs_node_size(method) || method->match != HS_NONE || ++self->tried > MOST_TRIED)
        return false;
    bool is_part = has_old_code(self, method);
    if (is_part || hs_node_size(method) <= WRAPPER_SIZE)
        is_part |= search_calls(self, method, depth + 1);
    if (is_part)
        add_once(&self->finder->found, self->finder->arena, index);
    return is_part;
}

/* Tries the code that a call can reach: the method, what implements an abstract one, or the body of
 * a lambda that is made. */
static bool try_call(search *self, uint32_t index, size_t depth)
{
    const hs_node *callee = &self->graph->nodes.items[index];
    const hs_node *class = &self->graph->nodes.items[callee->owner];
    bool has_found = false;
    if (!hs_node_size(callee)) {
        for (uint32_t at = *hs_keys_at(&self->finder->first_with_id, callee->method.id);
             at != HS_NONE && self->tried < MOST_TRIED; at = self->finder->next_with_id[at])
            has_found |= try_method(self, at, depth);
    } else if (class->is_numbered && !hs_node_is_ordinary_method(callee)) {
        for (uint32_t at = callee->owner + 1; at < class->end; at++)
            has_found |= try_method(self, at, depth);
    } else {
        has_found = try_method(self, index, depth);
    }
    return has_found;
}

static bool search_calls(search *self, const hs_node *caller, size_t depth)
{
    bool has_found = false;
    for (uint32_t i = caller->first_edge; depth < MOST_CALLS_DEEP && i < caller->edge_end; i++) {
        uint32_t to = self->graph->edges.items[i].to;
        if (to != HS_NONE && !hs_node_is_class(&self->graph->nodes.items[to]) &&
            to != self->old->match)
            has_found |= try_call(self, to, depth);
    }
    return has_found;
}

/* Methods that were alike and have been pulled up into one are each as good a match for it, and so
 * none is paired. */
static void find_merged(hs_parts_finder *finder, const hs_node *old)
{
    const hs_node *nodes = finder->state->graphs[HS_NEW_BUILD].nodes.items;
    uint32_t at = *hs_keys_at(&finder->first_with_id, old->method.id);
    for (size_t i = 0; i < MOST_TRIED && at != HS_NONE; i++, at = finder->next_with_id[at])
        if (nodes[at].method.body == old->method.body)
            HS_PUSH(finder->arena, &finder->found, at);
    if (finder->found.count > 1)
        finder->found.count = 0;
}

static void find_of_method(hs_parts_finder *finder, const hs_node *old)
{
    const hs_match_state *state = finder->state;
    finder->found.count = 0;
    if (old->match == HS_NONE) {
        if (hs_node_size(old) >= DISTINCT_SIZE &&
            hs_group_movable_by_stem(state, HS_OLD_BUILD, old) != HS_NONE)
            find_merged(finder, old);
        return;
    }
    const hs_node *new = hs_match_node(state, HS_NEW_BUILD, old->match);
    if (!hs_node_size(old) || new->method.body == old->method.body)
        return;
    search self = {finder, &state->graphs[HS_NEW_BUILD], old, new};
    list_mentions(&self.before, state, HS_OLD_BUILD, old);
    list_mentions(&self.after, state, HS_NEW_BUILD, new);
    size_t kept = 0;
    for (size_t i = 0; i < self.before.count; i++)
        kept += hs_mention_list_has(&self.after, self.before.items[i]);
    self.is_wrapper = 2 * kept <= self.before.count;
    search_calls(&self, new, 0);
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
