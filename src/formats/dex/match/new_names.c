#include "formats/dex/match/new_names.h"

hs_new_names hs_new_names_of(hs_arena *scratch, hs_symbols *symbols, const hs_code_graph *graph)
{
    return (hs_new_names){scratch, symbols, graph, HS_NEW(scratch, hs_text, graph->nodes.count)};
}

static void name_methods(hs_new_names *self, const hs_node *class)
{
    hs_texts names = {0};
    hs_symbols_list_methods(&names, self->symbols, class->class->name);
    hs_keys by_id = hs_keys_new(self->scratch, names.count);
    hs_method_name parts;
    for (uint32_t i = 0; i < names.count; i++)
        if (hs_method_name_split(&parts, names.items[i]))
            *hs_keys_at(&by_id, hs_method_id_of(&parts)) = i;
    for (uint32_t node = class->owner + 1; node < class->end; node++) {
        uint32_t found = *hs_keys_at(&by_id, self->graph->nodes.items[node].method.id);
        self->by_node[node] = found == HS_NONE ? HS_TEXT("") : names.items[found];
    }
}

hs_text hs_new_name(hs_new_names *self, const hs_node *node)
{
    const hs_node *nodes = self->graph->nodes.items;
    if (hs_node_is_class(node))
        return hs_text_copy(self->symbols->arena, node->class->name);
    if (self->by_node[node - nodes].size == 0)
        name_methods(self, &nodes[node->owner]);
    return self->by_node[node - nodes];
}
