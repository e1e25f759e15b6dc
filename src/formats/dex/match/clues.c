/* What counts as evidence that two classes or methods are the same, and how much. */
#include "formats/dex/match/match.h"

#include "formats/dex/match/stem.h"

enum { MOST_USES = 32 };

typedef enum clue_kind {
    NAME,
    EXACT_NAME,
    WORD,
    PACKAGE,
    OUTER,
    PARAMETERS,
    RESULT,
    BODY,
    SKETCH,
    MENTION,
    MENTIONED_CLASS,
    USER,
    USER_CLASS,
    BEFORE_USE,
    AFTER_USE,
    PREVIOUS,
    NEXT,
    MEMBER_NAME,
    MEMBER_BODY,
    LIKE_MENTION,
    LIKE_USER,
    WORK,
    LIKE_WORK,
} clue_kind;

/* Names and neighbours say much when they agree, and little when they do not: a refactoring is
 * expected to change them. */
static const struct {
    uint8_t shared, missing;
} weights[] = {
    [NAME] = {16, 1},
    [EXACT_NAME] = {2, 0},
    [WORD] = {3, 0}, /* of a class's name */
    [PACKAGE] = {4, 2},
    [OUTER] = {10, 4},
    [PARAMETERS] = {6, 2},
    [RESULT] = {3, 2},
    [BODY] = {3, 1},
    [SKETCH] = {2, 1},
    [MENTION] = {6, 2},
    [MENTIONED_CLASS] = {2, 0},
    [USER] = {10, 3},
    [USER_CLASS] = {2, 0},
    [BEFORE_USE] = {3, 1},
    [AFTER_USE] = {3, 1},
    [PREVIOUS] = {5, 1}, /* the method above it in the source */
    [NEXT] = {5, 1},
    [MEMBER_NAME] = {4, 1},
    [MEMBER_BODY] = {4, 1},
    [LIKE_MENTION] = {3, 1}, /* of code that has no match yet, and looks the same */
    [LIKE_USER] = {3, 1},
    [WORK] = {16, 4}, /* a mention by a numbered class: lambdas differ in little else */
    [LIKE_WORK] = {10, 4},
};

typedef struct witness {
    hs_lineup *lineup;
    const hs_match *match;
    hs_era era;
    const hs_node *nodes;
    const hs_edge *edges;
    uint32_t first, end; /* the nodes that are described: a method, or a class and its methods */
} witness;

static void add(const witness *seen, clue_kind kind, uint32_t key)
{
    HS_PUSH(seen->lineup->arena, &seen->lineup->clues,
            (hs_clue){hs_key_join(kind, key), weights[kind].shared, weights[kind].missing});
}

static bool is_matched(const witness *seen, uint32_t node)
{
    return seen->nodes[node].partner != HS_NONE;
}

/* Until a node is matched, it is known by how its code looks. */
static uint32_t identify(const witness *seen, uint32_t node)
{
    return is_matched(seen, node) ? hs_match_key(seen->match, seen->era, &seen->nodes[node])
                                  : seen->nodes[node].look;
}

static uint32_t identify_target(const witness *seen, const hs_edge *edge)
{
    return edge->to == HS_NONE ? edge->key : identify(seen, edge->to);
}

static bool is_inside(const witness *seen, uint32_t node)
{
    return node >= seen->first && node < seen->end;
}

static void add_mentions(const witness *seen, const hs_node *node)
{
    bool is_work = seen->nodes[seen->first].is_numbered &&
                   hs_node_is_class(&seen->nodes[seen->first]) && !hs_node_is_class(node) &&
                   !(node->method.traits & HS_TRAIT_CONSTRUCTOR);
    for (uint32_t i = node->first_link; i < node->link_end; i++) {
        const hs_edge *edge = &seen->edges[i];
        if (edge->to == HS_NONE || is_matched(seen, edge->to)) {
            add(seen, is_work ? WORK : MENTION, identify_target(seen, edge));
        } else if (!is_inside(seen, edge->to)) {
            add(seen, is_work ? LIKE_WORK : LIKE_MENTION, identify(seen, edge->to));
            add(seen, MENTIONED_CLASS, identify(seen, seen->nodes[edge->to].owner));
        }
    }
}

/* What a user mentions just before and after tells two lambdas of one method apart. */
static void add_users(const witness *seen, const hs_node *node)
{
    uint32_t at = node->first_use;
    for (size_t i = 0; i < MOST_USES && at != HS_NONE; i++, at = seen->edges[at].next_use) {
        uint32_t from = seen->edges[at].from, key = identify(seen, from);
        const hs_node *user = &seen->nodes[from];
        if (is_inside(seen, from))
            continue;
        if (!is_matched(seen, from)) {
            add(seen, LIKE_USER, key);
            add(seen, USER_CLASS, identify(seen, user->owner));
            continue;
        }
        add(seen, USER, key);
        bool is_first = at == user->first_link, is_last = at + 1 == user->link_end;
        add(seen, BEFORE_USE,
            hs_key_join(key, is_first ? 0 : identify_target(seen, &seen->edges[at - 1])));
        add(seen, AFTER_USE,
            hs_key_join(key, is_last ? 0 : identify_target(seen, &seen->edges[at + 1])));
    }
}

/* Under its own name, and under the one that its overrides were given. */
static void add_name(const witness *seen, clue_kind kind, const hs_node *method)
{
    uint32_t renamed = *hs_keys_at(&seen->match->new_stems, hs_match_selector(method));
    add(seen, kind, method->method.stem);
    if (seen->era == HS_BEFORE && renamed != HS_NONE)
        add(seen, kind, renamed);
}

static void add_neighbour(const witness *seen, clue_kind kind, const hs_node *node, uint32_t other)
{
    bool is_method = other > node->owner && other < seen->nodes[node->owner].end;
    if (is_method && (seen->nodes[other].method.traits & HS_TRAIT_PLACED))
        add(seen, kind, identify(seen, other));
}

static void describe_method(const witness *seen, const hs_node *node)
{
    const hs_outline_method *method = &node->method;
    uint32_t size = method->traits & HS_TRAIT_SIZE;
    add_name(seen, NAME, node);
    add(seen, EXACT_NAME, method->id);
    add(seen, PARAMETERS, method->parameters);
    add(seen, RESULT, hs_key_join(method->result, method->traits & HS_TRAIT_STATIC));
    for (uint32_t i = 0; i < HS_MAX(size, 1); i++) /* a longer body counts for more */
        add(seen, BODY, hs_key_join(method->body, i));
    for (uint32_t i = 0; size && i < HS_SKETCH_BYTES; i++)
        add(seen, SKETCH, hs_key_join(method->sketch[i], i));
    if (method->traits & HS_TRAIT_PLACED) {
        add_neighbour(seen, PREVIOUS, node, seen->first - 1);
        add_neighbour(seen, NEXT, node, seen->first + 1);
    }
}

static void add_words(const witness *seen, hs_text name)
{
    for (size_t start = 0, end = 1; start < name.size; end++) {
        if (end < name.size && (name.data[end] < 'A' || name.data[end] > 'Z'))
            continue;
        add(seen, WORD, hs_key_of(hs_text_slice(name, start, end)));
        start = end;
    }
}

static void describe_class(const witness *seen, const hs_node *node)
{
    hs_text name = hs_class_simple_name(node->class->name);
    if (node->outer == HS_NONE) {
        uint32_t package = hs_key_of(hs_class_package(node->class->name));
        uint32_t moved = *hs_keys_at(&seen->match->new_packages, package);
        add(seen, PACKAGE, package);
        if (seen->era == HS_BEFORE && moved != HS_NONE)
            add(seen, PACKAGE, moved);
    } else {
        add(seen, OUTER, identify(seen, node->outer));
        name = hs_text_from(name, hs_class_simple_name(seen->nodes[node->outer].class->name).size);
    }
    add(seen, NAME, hs_stem_of(name).key);
    if (node->is_numbered)
        add(seen, EXACT_NAME, hs_key_of(name));
    else
        add_words(seen, name);
    for (const hs_node *method = node + 1; method < seen->nodes + node->end; method++) {
        add_name(seen, MEMBER_NAME, method);
        add(seen, MEMBER_BODY, hs_key_join(method->look, method->method.parameters));
    }
}

void hs_match_add_clues(hs_lineup *lineup, const hs_match *match, hs_era era, uint32_t node)
{
    const hs_code_graph *graph = &match->graphs[era];
    const hs_node *subject = &graph->nodes.items[node];
    bool is_class = hs_node_is_class(subject);
    witness seen = {lineup,
                    match,
                    era,
                    graph->nodes.items,
                    graph->edges.items,
                    node,
                    is_class ? subject->end : node + 1};
    (is_class ? describe_class : describe_method)(&seen, subject);
    for (uint32_t i = seen.first; i < seen.end; i++) {
        add_mentions(&seen, &seen.nodes[i]);
        add_users(&seen, &seen.nodes[i]);
    }
}
