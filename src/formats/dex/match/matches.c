#include "formats/dex/match/matches.h"

#include "formats/dex/match/match.h"
#include "formats/dex/match/minified_names.h"

bool hs_matches_find(hs_matches *out, hs_arena *scratch, hs_bytes old, hs_bytes new,
                     const hs_app *dex_app, hs_error *error)
{
    *out = (hs_matches){0};
    hs_code_graph *graphs = out->state.graphs;
    if (!hs_outline_open(&graphs[HS_OLD_BUILD].outline, scratch, old, error) ||
        !hs_outline_open(&graphs[HS_NEW_BUILD].outline, scratch, new, error) ||
        !hs_code_graphs_build(graphs, scratch, error))
        return false;
    if (dex_app)
        hs_minified_names_mark(graphs, dex_app);
    hs_match_run(&out->state, scratch);
    out->parts = hs_parts_finder_new(scratch, &out->state);
    out->old_methods = hs_keys_new(scratch, graphs[HS_OLD_BUILD].nodes.count);
    for (uint32_t i = 0; i < graphs[HS_OLD_BUILD].nodes.count; i++) {
        const hs_node *node = &graphs[HS_OLD_BUILD].nodes.items[i];
        if (hs_node_is_class(node))
            continue;
        uint32_t *found = hs_keys_at(&out->old_methods, hs_key_join(node->owner, node->method.id));
        *found = *found == HS_NONE ? i : HS_SEVERAL;
    }
    return true;
}

/* Names are asked for in sorted order, so most are of the last class or of one soon after it. */
static const hs_outline_class *find_class(hs_matches *matches, hs_text name)
{
    enum { NEAR = 8 };
    const hs_outline *old = hs_matches_outline(matches, true);
    for (size_t i = matches->last_found; i < HS_MIN(matches->last_found + NEAR, old->classes.count);
         i++)
        if (hs_text_equal(old->classes.items[i].name, name))
            return &old->classes.items[i];
    return hs_outline_find(old, name);
}

const hs_node *hs_matches_old_class(hs_matches *matches, hs_text name)
{
    const hs_code_graph *old = &matches->state.graphs[HS_OLD_BUILD];
    const hs_outline_class *class = find_class(matches, name);
    if (!class)
        return NULL;
    matches->last_found = (size_t)(class - old->outline.classes.items);
    uint32_t node = old->node_of_class[matches->last_found];
    return node == HS_NONE ? NULL : &old->nodes.items[node];
}

const hs_node *hs_matches_old_method(const hs_matches *matches, const hs_node *class, uint32_t id)
{
    uint32_t node = *hs_keys_at(&matches->old_methods, hs_key_join(class->owner, id));
    const hs_node *nodes = matches->state.graphs[HS_OLD_BUILD].nodes.items;
    return node < HS_SEVERAL && nodes[node].class == class->class ? &nodes[node] : NULL;
}
