#include "formats/dex/match/match.h"

#include "formats/dex/match/features.h"
#include "formats/dex/match/groups.h"
#include "formats/dex/match/moves.h"
#include "formats/dex/match/name_reuse.h"

enum { MOST_PASSES = 4, STRICT_COUNT = 2 };

/* The strictest threshold comes first, so that its pairs are evidence for the later ones. */
static const hs_score_threshold thresholds[] = {{750, 100}, {600, 40}, {500, 15}, {400, 8}};
/* For code that has left its class. It is high because any method of the app is a candidate. */
static const hs_score_threshold moved_threshold = {780, 60};
/* For such code that has kept its name. */
static const hs_score_threshold moved_with_name_threshold = {550, 20};
/* For a class of the same name in another package. */
static const hs_score_threshold same_class_name_threshold = {400, 8};
/* For a method of the same name in its own class. The score only chooses among overloads. */
static const hs_score_threshold same_method_name_threshold = {0, 2};
/* For matching code to a new name although its old name still exists. */
static const hs_score_threshold reused_name_threshold = {780, 100};
/* For a numbered name that is still unmatched in both builds. */
static const hs_score_threshold same_number_threshold = {350, 0};

typedef struct matcher {
    hs_match_state *state;
    hs_arena *arena;
    /* A node that gets a match stays here until the next call of list_candidates. */
    HS_LIST(uint32_t) unmatched[HS_SIDE_COUNT];
} matcher;

/* Lists the unmatched nodes whose group has members in both builds. It adds no features. */
static hs_candidate_set list_candidates(matcher *run, hs_grouping *group_of)
{
    hs_candidate_set set = {hs_arena_new()};
    hs_keys last_side = hs_keys_new(set.arena, run->unmatched[HS_OLD_BUILD].count +
                                                   run->unmatched[HS_NEW_BUILD].count);
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < run->unmatched[side].count; i++) {
            uint32_t index = run->unmatched[side].items[i];
            const hs_node *node = hs_match_node(run->state, side, index);
            if (node->match != HS_NONE)
                continue;
            run->unmatched[side].items[kept++] = index;
            uint32_t group = group_of(run->state, side, node);
            if (group == HS_NONE)
                continue;
            uint32_t *latest = hs_keys_at(&last_side, hs_key_join(group, 0));
            if (side == HS_NEW_BUILD && *latest == HS_NONE)
                continue;
            *latest = side;
            HS_PUSH(set.arena, &set.candidates[side], (hs_match_candidate){index, group});
        }
        run->unmatched[side].count = kept;
    }
    size_t kept = 0;
    for (size_t i = 0; i < set.candidates[HS_OLD_BUILD].count; i++) {
        hs_match_candidate candidate = set.candidates[HS_OLD_BUILD].items[i];
        if (*hs_keys_at(&last_side, hs_key_join(candidate.group, 0)) == HS_NEW_BUILD)
            set.candidates[HS_OLD_BUILD].items[kept++] = candidate;
    }
    set.candidates[HS_OLD_BUILD].count = kept;
    return set;
}

/* Pairs the nodes that are alone in their group in both builds. Returns the number of pairs. */
static size_t pair_unique(matcher *run, hs_grouping *group_of)
{
    hs_candidate_set set = list_candidates(run, group_of);
    hs_keys unique[HS_SIDE_COUNT];
    size_t count = 0;
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++) {
        unique[side] = hs_keys_new(set.arena, set.candidates[side].count);
        for (size_t i = 0; i < set.candidates[side].count; i++) {
            uint32_t *node = hs_keys_at(&unique[side], set.candidates[side].items[i].group);
            *node = *node == HS_NONE ? set.candidates[side].items[i].node : HS_SEVERAL;
        }
    }
    for (size_t i = 0; i < set.candidates[HS_OLD_BUILD].count; i++) {
        uint32_t group = set.candidates[HS_OLD_BUILD].items[i].group;
        hs_pair pair = {
            {*hs_keys_at(&unique[HS_OLD_BUILD], group), *hs_keys_at(&unique[HS_NEW_BUILD], group)}};
        if (pair.nodes[HS_OLD_BUILD] < HS_SEVERAL && pair.nodes[HS_NEW_BUILD] < HS_SEVERAL) {
            hs_match_add_pair(run->state, pair);
            count++;
        }
    }
    hs_arena_free(set.arena);
    return count;
}

static void pair_by_name(matcher *run)
{
    pair_unique(run, hs_group_by_class_name);
    hs_package_moves_pair_classes(run->state);
    for (size_t depth = 0;
         depth < 2 * (size_t)MOST_PASSES && pair_unique(run, hs_group_by_class_name);)
        depth++;
    pair_unique(run, hs_group_by_method_name);
    pair_unique(run, hs_group_by_selector);
    pair_unique(run, hs_group_by_signature);
}

/* Unrelated packages each have their `Adapter`, and unrelated classes their `onClick`. So what has
 * left its place must bring some code along. A static method is excused if its class is new, since
 * that is how a class of utilities is split. */
static bool rests_on_name_alone(const hs_match_state *state, hs_pair pair)
{
    const hs_node *old = hs_match_node(state, HS_OLD_BUILD, pair.nodes[HS_OLD_BUILD]);
    const hs_node *now = hs_match_node(state, HS_NEW_BUILD, pair.nodes[HS_NEW_BUILD]);
    uint32_t former_class = hs_match_node(state, HS_NEW_BUILD, now->owner)->match;
    bool has_left = hs_node_is_class(old)
                        ? hs_node_is_top_class(old) && hs_node_has_code(old) &&
                              !hs_text_equal(hs_class_package(old->class->name),
                                             hs_class_package(now->class->name))
                        : former_class != old->owner &&
                              !(former_class == HS_NONE && (old->method.traits & HS_TRAIT_STATIC) &&
                                old->method.id == now->method.id);
    return has_left && !hs_features_share_code(state, pair);
}

/* Returns the number of pairs. */
static size_t pair_by_score(matcher *run, hs_grouping *group_of, hs_score_threshold threshold)
{
    hs_candidate_set set = list_candidates(run, group_of);
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++) {
        for (size_t i = 0; i < set.candidates[side].count; i++) {
            hs_match_candidate *candidate = &set.candidates[side].items[i];
            candidate->first_feature = (uint32_t)set.features.count;
            hs_features_add(&set, run->state, side, candidate->node);
            candidate->feature_end = (uint32_t)set.features.count;
        }
    }
    hs_pairs pairs = hs_score_find_pairs(&set, threshold);
    size_t count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        if (rests_on_name_alone(run->state, pairs.items[i]))
            continue;
        hs_match_add_pair(run->state, pairs.items[i]);
        count++;
    }
    hs_arena_free(set.arena);
    return count;
}

/* New pairs of classes let their members pair by name. Returns how many pairs scoring found. */
static size_t pair_by_score_then_name(matcher *run, hs_grouping *group_of,
                                      hs_score_threshold threshold)
{
    size_t count = pair_by_score(run, group_of, threshold);
    if (count)
        pair_by_name(run);
    return count;
}

static void list_unmatched(matcher *run)
{
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++) {
        run->unmatched[side].count = 0;
        for (uint32_t i = 0; i < run->state->graphs[side].nodes.count; i++)
            if (hs_match_node(run->state, side, i)->match == HS_NONE)
                HS_PUSH(run->arena, &run->unmatched[side], i);
    }
}

/* A name can pass to other code, as when an interface is extracted or two methods swap names. So
 * pairs whose code differs are undone and scored once against the other candidates. A pair is
 * restored if neither of its nodes finds a match. */
static void recheck_name_matches(matcher *run,
                                 bool (*may_be_reused)(const hs_match_state *, uint32_t old),
                                 hs_grouping *group_of)
{
    hs_match_state *state = run->state;
    hs_pairs same_name = {0};
    for (uint32_t i = 0; i < state->graphs[HS_OLD_BUILD].nodes.count; i++) {
        const hs_node *old = hs_match_node(state, HS_OLD_BUILD, i);
        if (old->match == HS_NONE || old->is_numbered || !may_be_reused(state, i))
            continue;
        HS_PUSH(run->arena, &same_name, (hs_pair){{i, old->match}});
        for (uint32_t member = i; member < HS_MAX(old->end, i + 1); member++)
            hs_match_remove_pair(state, member);
    }
    if (same_name.count == 0)
        return;
    list_unmatched(run);
    pair_by_score(run, group_of, reused_name_threshold);
    for (size_t i = 0; i < same_name.count; i++) {
        const uint32_t *nodes = same_name.items[i].nodes;
        if (hs_code_was_extracted(state, same_name.items[i]))
            hs_match_remove_pair(state, nodes[HS_OLD_BUILD]);
        if (hs_match_node(state, HS_OLD_BUILD, nodes[HS_OLD_BUILD])->match == HS_NONE &&
            hs_match_node(state, HS_NEW_BUILD, nodes[HS_NEW_BUILD])->match == HS_NONE)
            hs_match_add_pair(state, same_name.items[i]);
    }
    list_unmatched(run);
    pair_by_name(run);
}

static void pair_until_stable(matcher *run, hs_grouping *group_of, hs_score_threshold threshold)
{
    for (size_t pass = 0; pass < MOST_PASSES && pair_by_score_then_name(run, group_of, threshold);)
        pass++;
}

/* Classes that have kept their name in another package. They show which packages have moved. */
static void pair_moved_classes(matcher *run)
{
    if (pair_unique(run, hs_group_by_simple_name_and_code))
        pair_by_name(run);
    pair_until_stable(run, hs_group_by_simple_name, thresholds[STRICT_COUNT - 1]);
}

/* Once clear renames are out of the way, a name that has stayed outweighs a vague likeness. */
static void pair_rewritten(matcher *run)
{
    pair_until_stable(run, hs_group_by_simple_name, same_class_name_threshold);
    pair_until_stable(run, hs_group_by_stem, same_method_name_threshold);
    pair_until_stable(run, hs_group_movable_by_stem, moved_with_name_threshold);
}

static void pair_within_scopes(matcher *run, hs_grouping *group_of, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        pair_until_stable(run, group_of, thresholds[i]);
}

/* Code that has left its class, and then numbered names that nothing else has claimed. */
static void pair_the_rest(matcher *run, hs_score_threshold lowest)
{
    if (pair_by_score_then_name(run, hs_group_movable, moved_threshold))
        pair_until_stable(run, hs_group_by_scope, lowest);
    /* The first pass matches classes, and the second their members. */
    for (size_t pass = 0;
         pass < 2 && pair_by_score_then_name(run, hs_group_by_numbered_name, same_number_threshold);
         pass++)
        pair_until_stable(run, hs_group_by_scope, lowest);
}

static void match_unshrunk(matcher *run)
{
    recheck_name_matches(run, hs_class_name_may_be_reused, hs_group_named_classes);
    pair_within_scopes(run, hs_group_by_scope, 0, STRICT_COUNT);
    pair_rewritten(run);
    pair_within_scopes(run, hs_group_by_scope, STRICT_COUNT, HS_COUNT(thresholds));
    pair_the_rest(run, thresholds[HS_COUNT(thresholds) - 1]);
    recheck_name_matches(run, hs_method_name_may_be_reused, hs_group_by_scope);
}

/* Inlining and class merging cause misleading features, and a name that is missing may only have
 * been shrunk away. So this uses only the strict thresholds. */
static void match_through_mappings(matcher *run)
{
    pair_within_scopes(run, hs_group_by_scope_and_stem, 0, STRICT_COUNT);
    pair_by_score_then_name(run, hs_group_by_numbered_name, same_number_threshold);
    pair_within_scopes(run, hs_group_by_scope, 0, STRICT_COUNT);
    pair_until_stable(run, hs_group_movable_by_stem, moved_with_name_threshold);
    pair_the_rest(run, thresholds[STRICT_COUNT - 1]);
}

void hs_match_run(hs_match_state *state, hs_arena *arena)
{
    matcher run = {state, arena};
    state->renamed_stems = hs_keys_new(arena, state->graphs[HS_OLD_BUILD].nodes.count);
    state->moved_packages = hs_keys_new(arena, state->graphs[HS_OLD_BUILD].outline.classes.count);
    list_unmatched(&run);
    pair_by_name(&run);
    pair_moved_classes(&run);
    if (state->graphs[HS_NEW_BUILD].outline.header.is_mapped)
        match_through_mappings(&run);
    else
        match_unshrunk(&run);
}
