#include "formats/dex/match/moved_code.h"

/* A size is the bit length of a count of instructions. */
enum {
    DISTINCT_SIZE = 3, /* smaller bodies are often equal by chance */
    SKETCHED_SIZE = 4, /* and so are the sketches of smaller ones */
};

/* A key that a mention keeps when its code moves. A call goes by the method's name, since a
 * delegate may have copies of the methods that it calls. A class says too little, and has none. */
static uint32_t key_of_mention(const hs_match_state *state, hs_match_side side, uint32_t index)
{
    const hs_edge *edge = &state->graphs[side].edges.items[index];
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
        uint32_t key = key_of_mention(state, side, i);
        if (key != HS_NONE)
            hs_mention_list_add(out, key);
    }
}

hs_moved_code hs_moved_code_of(const hs_match_state *state, const hs_node *old)
{
    hs_moved_code moved = {state, old, hs_match_node(state, HS_NEW_BUILD, old->match)};
    list_mentions(&moved.before, state, HS_OLD_BUILD, old);
    list_mentions(&moved.after, state, HS_NEW_BUILD, moved.now);
    for (size_t i = 0; i < moved.before.count; i++)
        moved.kept += hs_mention_list_has(&moved.after, moved.before.items[i]);
    moved.is_wrapper = 2 * moved.kept <= moved.before.count;
    return moved;
}

uint32_t hs_moved_code_key(const hs_node *method)
{
    uint32_t key = method->method.body;
    for (size_t i = 0; i < HS_SKETCH_BYTES; i++)
        key = hs_key_join(key, method->method.sketch[i]);
    return hs_node_size(method) >= DISTINCT_SIZE ? key : HS_NONE;
}

static bool is_namesake(const hs_moved_code *moved, const hs_node *candidate)
{
    return candidate->method.stem == moved->old->method.stem && !candidate->is_minified;
}

/* The signs of the old method that a candidate has and the match has not, mentions aside. */
static size_t count_signs(const hs_moved_code *moved, const hs_node *candidate)
{
    const uint8_t *sketch = candidate->method.sketch;
    size_t count = hs_node_size(candidate) >= DISTINCT_SIZE && is_namesake(moved, candidate);
    for (size_t i = 0; hs_node_size(candidate) >= SKETCHED_SIZE && i < HS_SKETCH_BYTES; i++)
        count +=
            sketch[i] == moved->old->method.sketch[i] && sketch[i] != moved->now->method.sketch[i];
    return count;
}

hs_share_of_code hs_moved_code_judge(const hs_moved_code *moved, const hs_node *candidate)
{
    if (candidate->method.body == moved->old->method.body &&
        hs_node_size(candidate) >= DISTINCT_SIZE)
        return HS_HAS_ALL;
    size_t taken = 0, foreign = 0, all = moved->before.count;
    for (uint32_t i = candidate->first_edge; i < candidate->edge_end; i++) {
        uint32_t key = key_of_mention(moved->state, HS_NEW_BUILD, i);
        if (key == HS_NONE)
            continue;
        if (!hs_mention_list_has(&moved->before, key))
            foreign++;
        else if (!hs_mention_list_has(&moved->after, key))
            taken++;
    }
    /* A new overload is often there to do more, so it may have any amount of other code. */
    if (is_namesake(moved, candidate) && candidate->owner == moved->now->owner && taken >= 3 &&
        taken == all - moved->kept && moved->is_wrapper)
        return HS_HAS_ALL;
    taken += count_signs(moved, candidate);
    /* Where the match still does most of its work, it takes more to show that any has moved. */
    size_t fewest = moved->is_wrapper ? 2 : 4;
    if (foreign == 0 && taken > fewest && 4 * taken >= 3 * all)
        return HS_HAS_ALL;
    bool has_share = taken >= fewest && 4 * taken >= all && taken >= 3 * foreign;
    bool does_nothing_else = foreign == 0 && taken >= (moved->is_wrapper ? 3 : 8);
    return has_share || does_nothing_else ? HS_HAS_SOME : HS_HAS_NONE;
}
