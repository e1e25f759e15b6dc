/* Finds the packages that have moved, by the classes that are paired. */
#ifndef HS_FORMATS_DEX_MATCH_MOVES_H
#define HS_FORMATS_DEX_MATCH_MOVES_H

#include "formats/dex/match/state.h"

typedef struct hs_package_move {
    hs_text to;
    size_t class_count;
    bool is_split;
} hs_package_move;

typedef struct hs_package_moves {
    hs_names packages; /* of the old build */
    HS_LIST(hs_package_move) moves;
} hs_package_moves;

hs_package_moves hs_package_moves_find(hs_arena *arena, const hs_match_state *state);

/* Returns the new package if two or more of the package's classes are matched and all are now in
 * that one. Otherwise it returns `package`. */
hs_text hs_package_moves_follow(const hs_package_moves *moves, hs_text package);

/* Pairs each unmatched class with the class of its name in a package that its own has moved to. Two
 * pairs of classes establish a move, which also holds for the packages inside. */
void hs_package_moves_pair_classes(hs_match_state *state);

#endif
