/* The result of matching two outlines, whatever code they were made from. */
#ifndef HS_FORMATS_DEX_MATCH_MATCHES_H
#define HS_FORMATS_DEX_MATCH_MATCHES_H

#include "formats/dex/match/parts.h"

typedef struct hs_matches {
    hs_match_state state;
    hs_parts_finder parts;
    hs_keys old_methods; /* by class node and id */
    size_t last_found;   /* the position of a class in the old outline */
} hs_matches;

/* Takes two outlines of the current version, and fails only if `old` is damaged. `dex_app` is what
 * `new` was made from, or NULL for other code. */
bool hs_matches_find(hs_matches *out, hs_arena *scratch, hs_bytes old, hs_bytes new,
                     const hs_app *dex_app, hs_error *error);

static inline const hs_outline *hs_matches_outline(const hs_matches *matches, bool is_old)
{
    return &matches->state.graphs[is_old ? HS_OLD_BUILD : HS_NEW_BUILD].outline;
}

/* NULL if the old build lacks the class, or if its nest is unchanged. */
const hs_node *hs_matches_old_class(hs_matches *matches, hs_text name);
/* NULL unless exactly one method of that old class has the id. */
const hs_node *hs_matches_old_method(const hs_matches *matches, const hs_node *class, uint32_t id);

/* The node of the new build that an old one matches. NULL if there is none, or `old` is NULL. */
static inline const hs_node *hs_matches_new_node(const hs_matches *matches, const hs_node *old)
{
    return old && old->match != HS_NONE ? hs_match_node(&matches->state, HS_NEW_BUILD, old->match)
                                        : NULL;
}

#endif
