#include "formats/dex/match/moves.h"

#include "formats/dex/match/groups.h"

enum { FEWEST_CLASSES = 2, MOST_NAMESAKES = 256 };

hs_package_moves hs_package_moves_find(hs_arena *arena, const hs_match_state *state)
{
    const hs_code_graph *old = &state->graphs[HS_OLD_BUILD], *new = &state->graphs[HS_NEW_BUILD];
    hs_package_moves found = {{arena}};
    for (size_t i = 0; i < old->outline.classes.count; i++) {
        hs_text from = hs_class_package(old->outline.classes.items[i].name), to = from;
        if (old->node_of_class[i] != HS_NONE) {
            const hs_node *class = &old->nodes.items[old->node_of_class[i]];
            if (class->match == HS_NONE || !hs_node_is_top_class(class))
                continue;
            to = hs_class_package(new->nodes.items[class->match].class->name);
        }
        uint32_t number = hs_names_add(&found.packages, from);
        if (number == found.moves.count)
            HS_PUSH(arena, &found.moves, (hs_package_move){to});
        hs_package_move *move = &found.moves.items[number];
        move->class_count++;
        move->is_split |= !hs_text_equal(move->to, to);
    }
    return found;
}

hs_text hs_package_moves_follow(const hs_package_moves *moves, hs_text package)
{
    uint32_t number = hs_names_find(&moves->packages, package);
    const hs_package_move *move = number == HS_NONE ? NULL : &moves->moves.items[number];
    return move && move->class_count >= FEWEST_CLASSES && !move->is_split ? move->to : package;
}

/* The same for `a/ui/` to `b/ui/` as for `a/` to `b/`. */
static uint32_t key_of_move(const hs_node *old, const hs_node *new)
{
    hs_text from = hs_class_package(old->class->name), to = hs_class_package(new->class->name);
    size_t shared = 0;
    for (size_t size = 1; size <= HS_MIN(from.size, to.size) &&
                          from.data[from.size - size] == to.data[to.size - size];
         size++)
        shared = from.data[from.size - size] == '/' ? size : shared;
    from.size -= shared;
    to.size -= shared;
    return hs_key_join(hs_key_of(from), hs_key_of(to));
}

/* How many pairs of classes have made each move, less one. Classes with no code, such as `R`, are
 * alike in any package. */
static hs_keys count_moves(hs_arena *arena, const hs_match_state *state)
{
    const hs_code_graph *old = &state->graphs[HS_OLD_BUILD];
    hs_keys counts = hs_keys_new(arena, old->outline.classes.count);
    for (uint32_t i = 0; i < old->nodes.count; i = old->nodes.items[i].end) {
        const hs_node *class = &old->nodes.items[i];
        if (class->match != HS_NONE && hs_node_is_top_class(class) && hs_node_has_code(class))
            ++*hs_keys_at(&counts,
                          key_of_move(class, hs_match_node(state, HS_NEW_BUILD, class->match)));
    }
    return counts;
}

void hs_package_moves_pair_classes(hs_match_state *state)
{
    const hs_code_graph *old = &state->graphs[HS_OLD_BUILD], *new = &state->graphs[HS_NEW_BUILD];
    hs_arena *arena = hs_arena_new();
    hs_keys counts = count_moves(arena, state);
    hs_keys first_with_name = hs_keys_new(arena, new->outline.classes.count);
    uint32_t *next_with_name = HS_NEW(arena, uint32_t, new->nodes.count);
    for (uint32_t i = 0; i < new->nodes.count; i = new->nodes.items[i].end) {
        if (new->nodes.items[i].match != HS_NONE || !hs_node_is_top_class(&new->nodes.items[i]))
            continue;
        uint32_t *first = hs_keys_at(
            &first_with_name, hs_group_by_simple_name(state, HS_NEW_BUILD, &new->nodes.items[i]));
        next_with_name[i] = *first;
        *first = i;
    }
    for (uint32_t i = 0; i < old->nodes.count; i = old->nodes.items[i].end) {
        const hs_node *class = &old->nodes.items[i];
        if (class->match != HS_NONE || !hs_node_is_top_class(class))
            continue;
        uint32_t best = HS_NONE, most = FEWEST_CLASSES - 1;
        uint32_t at =
            *hs_keys_at(&first_with_name, hs_group_by_simple_name(state, HS_OLD_BUILD, class));
        for (size_t tried = 0; at != HS_NONE && tried < MOST_NAMESAKES; tried++) {
            const hs_node *namesake = &new->nodes.items[at];
            uint32_t count = *hs_keys_at(&counts, key_of_move(class, namesake)) + 1;
            if (namesake->match == HS_NONE && count > most) {
                best = at;
                most = count;
            }
            at = next_with_name[at];
        }
        if (best != HS_NONE)
            hs_match_add_pair(state, (hs_pair){{i, best}});
    }
    hs_arena_free(arena);
}
