#include "formats/dex/match/state.h"

void hs_match_add_pair(hs_match_state *state, hs_pair pair)
{
    hs_node *old = hs_match_node(state, HS_OLD_BUILD, pair.nodes[HS_OLD_BUILD]);
    hs_node *new = hs_match_node(state, HS_NEW_BUILD, pair.nodes[HS_NEW_BUILD]);
    if (hs_node_is_class(old) != hs_node_is_class(new))
        return; /* their groups differ, but have the same hash */
    old->match = pair.nodes[HS_NEW_BUILD];
    new->match = pair.nodes[HS_OLD_BUILD];
    if (hs_node_is_class(old)) {
        hs_text from = hs_class_package(old->class->name), to = hs_class_package(new->class->name);
        if (!hs_text_equal(from, to))
            *hs_keys_at(&state->moved_packages, hs_key_of(from)) = hs_key_of(to);
    } else if (old->method.stem != new->method.stem && !(old->method.traits & HS_TRAIT_STATIC)) {
        *hs_keys_at(&state->renamed_stems, hs_match_selector(old)) = new->method.stem;
    }
}

void hs_match_remove_pair(hs_match_state *state, uint32_t old_index)
{
    hs_node *old = hs_match_node(state, HS_OLD_BUILD, old_index);
    if (old->match != HS_NONE)
        hs_match_node(state, HS_NEW_BUILD, old->match)->match = HS_NONE;
    old->match = HS_NONE;
}
