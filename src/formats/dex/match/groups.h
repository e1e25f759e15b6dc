/* The rules for which nodes may be paired with each other in a step of the matching. */
#ifndef HS_FORMATS_DEX_MATCH_GROUPS_H
#define HS_FORMATS_DEX_MATCH_GROUPS_H

#include "formats/dex/match/state.h"

/* Returns the node's group, or HS_NONE to leave the node out of the step. */
typedef uint32_t hs_grouping(const hs_match_state *state, hs_match_side side, const hs_node *node);

/* Named classes with the same name. Inner classes need outer classes that match. */
uint32_t hs_group_by_class_name(const hs_match_state *state, hs_match_side side,
                                const hs_node *node);
/* Top-level classes with the same name, in any package. */
uint32_t hs_group_by_simple_name(const hs_match_state *state, hs_match_side side,
                                 const hs_node *node);
/* As above, and with the same code. */
uint32_t hs_group_by_simple_name_and_code(const hs_match_state *state, hs_match_side side,
                                          const hs_node *node);
/* Named methods with the same name and signature, in classes that match. */
uint32_t hs_group_by_method_name(const hs_match_state *state, hs_match_side side,
                                 const hs_node *node);
/* As above, but the signatures may differ in which of the app's classes they name. */
uint32_t hs_group_by_selector(const hs_match_state *state, hs_match_side side, const hs_node *node);
/* Overloads that the above cannot tell apart, by the matches of the classes in their signatures. */
uint32_t hs_group_by_signature(const hs_match_state *state, hs_match_side side,
                               const hs_node *node);
/* Named methods with the same name and any signature, in classes that match. */
uint32_t hs_group_by_stem(const hs_match_state *state, hs_match_side side, const hs_node *node);
/* Numbered classes and methods that have the same name, number included. */
uint32_t hs_group_by_numbered_name(const hs_match_state *state, hs_match_side side,
                                   const hs_node *node);
/* A method is grouped by its class, and a numbered class by the named class around it. All named
 * classes form one group. */
uint32_t hs_group_by_scope(const hs_match_state *state, hs_match_side side, const hs_node *node);
/* As above, but numbered classes also need the same stem. A shrinker merges similar classes, so
 * their code no longer tells them apart. */
uint32_t hs_group_by_scope_and_stem(const hs_match_state *state, hs_match_side side,
                                    const hs_node *node);
/* All named classes form one group. */
uint32_t hs_group_named_classes(const hs_match_state *state, hs_match_side side,
                                const hs_node *node);
/* All numbered classes form one group, and the methods that can move to another class a second. */
uint32_t hs_group_movable(const hs_match_state *state, hs_match_side side, const hs_node *node);
/* Those of these methods that have the same name. */
uint32_t hs_group_movable_by_stem(const hs_match_state *state, hs_match_side side,
                                  const hs_node *node);

#endif
