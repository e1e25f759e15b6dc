#include "formats/dex/match/moves.h"

hs_package_moves hs_package_moves_find(hs_arena *arena, const hs_match_state *state)
{
    const hs_code_graph *old = &state->graphs[HS_OLD_BUILD], *new = &state->graphs[HS_NEW_BUILD];
    hs_package_moves found = {{arena}};
    for (size_t i = 0; i < old->outline.classes.count; i++) {
        hs_text from = hs_class_package(old->outline.classes.items[i].name), to = from;
        if (old->node_of_class[i] != HS_NONE) {
            const hs_node *class = &old->nodes.items[old->node_of_class[i]];
            if (class->match == HS_NONE || class->is_numbered || class->outer != HS_NONE)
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
    return move && move->class_count > 1 && !move->is_split ? move->to : package;
}
