#include "formats/dex/match/features.h"

#include "formats/dex/match/stem.h"

enum { MOST_USES = 32 };

typedef enum feature_kind {
    NAME,
    EXACT_NAME,
    SHORT_NAME,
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
    UNMATCHED_MENTION,
    UNMATCHED_USER,
    LAMBDA_MENTION,
    UNMATCHED_LAMBDA_MENTION,
} feature_kind;

/* Names and neighbours weigh much when they agree and little when they differ, because a
 * refactoring is expected to change them. */
static const struct {
    uint8_t shared, missing;
} weights[] = {
    [NAME] = {16, 1},
    [EXACT_NAME] = {2, 0},
    [SHORT_NAME] = {2, 0}, /* a minifier's, which often stays if the class does */
    [WORD] = {3, 0},       /* a word in a class's name */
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
    [UNMATCHED_MENTION] = {3, 1}, /* the mentioned code has no match yet */
    [UNMATCHED_USER] = {3, 1},
    /* A mention by a method of a numbered class. Lambdas differ in little else. */
    [LAMBDA_MENTION] = {16, 4},
    [UNMATCHED_LAMBDA_MENTION] = {10, 4},
};

typedef struct extractor {
    hs_candidate_set *set;
    const hs_match_state *state;
    hs_match_side side;
    const hs_node *nodes;
    const hs_edge *edges;
    uint32_t first, end; /* the nodes to describe: a method, or a class and its methods */
} extractor;

static void add(const extractor *self, feature_kind kind, uint32_t key)
{
    HS_PUSH(self->set->arena, &self->set->features,
            (hs_feature){hs_key_join(kind, key), weights[kind].shared, weights[kind].missing});
}

static bool is_matched(const extractor *self, uint32_t node)
{
    return self->nodes[node].match != HS_NONE;
}

/* A matched node is identified by its key in the new build, and any other by its code hash. */
static uint32_t comparable_key(const extractor *self, uint32_t node)
{
    return is_matched(self, node) ? hs_match_key(self->state, self->side, &self->nodes[node])
                                  : self->nodes[node].code_hash;
}

static uint32_t target_key(const extractor *self, const hs_edge *edge)
{
    return edge->to == HS_NONE ? edge->key : comparable_key(self, edge->to);
}

static bool is_inside(const extractor *self, uint32_t node)
{
    return node >= self->first && node < self->end;
}

static void add_mentions(const extractor *self, const hs_node *node)
{
    bool is_in_lambda = self->nodes[self->first].is_numbered &&
                        hs_node_is_class(&self->nodes[self->first]) && !hs_node_is_class(node) &&
                        !(node->method.traits & HS_TRAIT_CONSTRUCTOR);
    for (uint32_t i = node->first_edge; i < node->edge_end; i++) {
        const hs_edge *edge = &self->edges[i];
        if (edge->to == HS_NONE || is_matched(self, edge->to)) {
            add(self, is_in_lambda ? LAMBDA_MENTION : MENTION, target_key(self, edge));
        } else if (!is_inside(self, edge->to)) {
            add(self, is_in_lambda ? UNMATCHED_LAMBDA_MENTION : UNMATCHED_MENTION,
                comparable_key(self, edge->to));
            add(self, MENTIONED_CLASS, comparable_key(self, self->nodes[edge->to].owner));
        }
    }
}

/* A user is a node that mentions this one. What it mentions just before and after tells two lambdas
 * of one method apart. */
static void add_users(const extractor *self, const hs_node *node)
{
    uint32_t at = node->first_use;
    for (size_t i = 0; i < MOST_USES && at != HS_NONE; i++, at = self->edges[at].next_use) {
        uint32_t from = self->edges[at].from, key = comparable_key(self, from);
        const hs_node *user = &self->nodes[from];
        if (is_inside(self, from))
            continue;
        if (!is_matched(self, from)) {
            add(self, UNMATCHED_USER, key);
            add(self, USER_CLASS, comparable_key(self, user->owner));
            continue;
        }
        add(self, USER, key);
        bool is_first = at == user->first_edge, is_last = at + 1 == user->edge_end;
        add(self, BEFORE_USE,
            hs_key_join(key, is_first ? 0 : target_key(self, &self->edges[at - 1])));
        add(self, AFTER_USE,
            hs_key_join(key, is_last ? 0 : target_key(self, &self->edges[at + 1])));
    }
}

/* Adds the method's name, and also the new name if one of its overrides was renamed. */
static void add_name(const extractor *self, feature_kind kind, const hs_node *method)
{
    uint32_t renamed = *hs_keys_at(&self->state->renamed_stems, hs_match_selector(method));
    if (method->is_minified) {
        if (kind == NAME)
            add(self, SHORT_NAME, method->method.stem);
        return;
    }
    add(self, kind, method->method.stem);
    if (self->side == HS_OLD_BUILD && renamed != HS_NONE)
        add(self, kind, renamed);
}

static void add_neighbour(const extractor *self, feature_kind kind, const hs_node *node,
                          uint32_t other)
{
    bool is_method = other > node->owner && other < self->nodes[node->owner].end;
    if (is_method && (self->nodes[other].method.traits & HS_TRAIT_HAS_LINE))
        add(self, kind, comparable_key(self, other));
}

static void add_method_features(const extractor *self, const hs_node *node)
{
    const hs_outline_method *method = &node->method;
    uint32_t size = hs_node_size(node);
    add_name(self, NAME, node);
    add(self, EXACT_NAME, method->id);
    add(self, PARAMETERS, method->parameters);
    add(self, RESULT, hs_key_join(method->result, method->traits & HS_TRAIT_STATIC));
    for (uint32_t i = 0; i < HS_MAX(size, 1); i++) /* a longer body counts for more */
        add(self, BODY, hs_key_join(method->body, i));
    for (uint32_t i = 0; size && i < HS_SKETCH_BYTES; i++)
        add(self, SKETCH, hs_key_join(method->sketch[i], i));
    /* A minifier rewrites the line numbers. */
    if ((method->traits & HS_TRAIT_HAS_LINE) && !node->is_minified) {
        add_neighbour(self, PREVIOUS, node, self->first - 1);
        add_neighbour(self, NEXT, node, self->first + 1);
    }
}

static void add_words(const extractor *self, hs_text name)
{
    for (size_t start = 0, end = 1; start < name.size; end++) {
        if (end < name.size && (name.data[end] < 'A' || name.data[end] > 'Z'))
            continue;
        add(self, WORD, hs_key_of(hs_text_slice(name, start, end)));
        start = end;
    }
}

static void add_class_features(const extractor *self, const hs_node *node)
{
    hs_text name = hs_class_simple_name(node->class->name);
    if (node->outer == HS_NONE) {
        uint32_t package = hs_key_of(hs_class_package(node->class->name));
        uint32_t moved = *hs_keys_at(&self->state->moved_packages, package);
        add(self, PACKAGE, package);
        if (self->side == HS_OLD_BUILD && moved != HS_NONE)
            add(self, PACKAGE, moved);
    } else {
        add(self, OUTER, comparable_key(self, node->outer));
        name = hs_text_from(name, hs_class_simple_name(self->nodes[node->outer].class->name).size);
    }
    if (!node->is_minified)
        add(self, NAME, hs_stem_of(name).key);
    if (hs_node_has_given_name(node))
        add(self, EXACT_NAME, hs_key_of(name));
    else
        add_words(self, name);
    for (const hs_node *method = node + 1; method < self->nodes + node->end; method++) {
        add_name(self, MEMBER_NAME, method);
        add(self, MEMBER_BODY, hs_key_join(method->code_hash, method->method.parameters));
    }
}

static extractor extractor_of(hs_candidate_set *set, const hs_match_state *state,
                              hs_match_side side, uint32_t node)
{
    const hs_code_graph *graph = &state->graphs[side];
    return (extractor){set,
                       state,
                       side,
                       graph->nodes.items,
                       graph->edges.items,
                       node,
                       HS_MAX(graph->nodes.items[node].end, node + 1)};
}

void hs_features_add(hs_candidate_set *set, const hs_match_state *state, hs_match_side side,
                     uint32_t node)
{
    extractor self = extractor_of(set, state, side, node);
    const hs_node *subject = &self.nodes[node];
    (hs_node_is_class(subject) ? add_class_features : add_method_features)(&self, subject);
    for (uint32_t i = self.first; i < self.end; i++) {
        add_mentions(&self, &self.nodes[i]);
        add_users(&self, &self.nodes[i]);
    }
}

/* Adds only the features that speak of code. */
static void add_signs_of_code(hs_candidate_set *set, const hs_match_state *state,
                              hs_match_side side, uint32_t node)
{
    extractor self = extractor_of(set, state, side, node);
    uint32_t names = 0, count = 0;
    for (const hs_node *one = &self.nodes[self.first]; one < &self.nodes[self.end]; one++) {
        add_users(&self, one);
        if (!hs_node_is_ordinary_method(one))
            continue;
        add(&self, BODY, one->method.body);
        add_mentions(&self, one);
        names += one->method.stem;
        count++;
    }
    if (count > 1)
        add(&self, MEMBER_NAME, names);
}

bool hs_features_share_code(const hs_match_state *state, hs_pair pair)
{
    hs_candidate_set set = {hs_arena_new()};
    add_signs_of_code(&set, state, HS_OLD_BUILD, pair.nodes[HS_OLD_BUILD]);
    size_t old_count = set.features.count;
    add_signs_of_code(&set, state, HS_NEW_BUILD, pair.nodes[HS_NEW_BUILD]);
    hs_keys of_old = hs_keys_new(set.arena, old_count);
    bool shares = false;
    for (size_t i = 0; i < set.features.count; i++) {
        uint32_t *seen = hs_keys_at(&of_old, set.features.items[i].key);
        if (i < old_count)
            *seen = 0;
        else
            shares |= *seen != HS_NONE;
    }
    hs_arena_free(set.arena);
    return shares;
}
