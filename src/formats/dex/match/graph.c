#include "formats/dex/match/graph.h"

#include "formats/dex/match/stem.h"

enum { USUAL_METHOD_BYTES = 20 }; /* in an outline, at the least */

/* Returns the nests in which any class was added, removed or changed. */
static hs_names find_changed_nests(hs_arena *arena, const hs_outline *old, const hs_outline *new)
{
    hs_names nests = {arena};
    for (size_t o = 0, n = 0; o < old->classes.count || n < new->classes.count;) {
        int order = o == old->classes.count ? 1
                    : n == new->classes.count
                        ? -1
                        : hs_text_compare(old->classes.items[o].name, new->classes.items[n].name);
        const hs_outline_class *class = order < 0 ? &old->classes.items[o] : &new->classes.items[n];
        if (order != 0 || !hs_text_equal(old->classes.items[o].content, class->content))
            hs_names_add(&nests, hs_class_nest(class->name));
        o += order <= 0;
        n += order >= 0;
    }
    return nests;
}

static void add_node(hs_code_graph *graph, hs_arena *arena, hs_node node)
{
    node.outer = node.first_use = node.match = HS_NONE;
    node.first_edge = (uint32_t)graph->edges.count;
    for (hs_cursor in = hs_cursor_of(node.method.mentions); hs_cursor_left(&in);)
        HS_PUSH(arena, &graph->edges,
                (hs_edge){(uint32_t)hs_cursor_uint(&in, HS_MENTION_BYTES),
                          (uint32_t)graph->nodes.count});
    node.edge_end = (uint32_t)graph->edges.count;
    HS_PUSH(arena, &graph->nodes, node);
}

static bool add_class(hs_code_graph *graph, hs_arena *arena, const hs_outline_class *class,
                      hs_error *error)
{
    uint32_t owner = (uint32_t)graph->nodes.count, key = hs_mention_of_class(class->name),
             code_hash = 0;
    hs_cursor in = hs_cursor_of(class->content);
    add_node(graph, arena,
             (hs_node){class,
                       {.mentions = hs_outline_take_mentions(&in)},
                       owner,
                       .key = key,
                       .is_numbered = hs_stem_of(class->name).is_numbered});
    while (hs_cursor_left(&in)) {
        hs_outline_method method = hs_outline_take_method(&in);
        hs_node node = {class,
                        method,
                        owner,
                        .key = hs_mention_of_method(key, method.id),
                        .code_hash = hs_key_join(method.body, method.result),
                        .is_numbered = method.traits & HS_TRAIT_NUMBERED};
        add_node(graph, arena, node);
        code_hash += node.code_hash;
    }
    graph->nodes.items[owner].end = (uint32_t)graph->nodes.count;
    graph->nodes.items[owner].code_hash = hs_key_join(code_hash, 'c');
    return hs_cursor_check(&in, error, "class in an outline");
}

/* Tries each shorter prefix, because Kotlin names a lambda `Main$run$1` although there is no class
 * `Main$run`. */
static uint32_t find_outer(const hs_code_graph *graph, hs_text name, hs_buffer *scratch)
{
    for (size_t dollar; (dollar = hs_text_find_last(name, '$')) < name.size;) {
        name.size = dollar;
        scratch->size = 0;
        hs_buffer_text(scratch, name);
        hs_buffer_char(scratch, ';');
        const hs_outline_class *outer = hs_outline_find(&graph->outline, hs_buffer_view(scratch));
        if (outer)
            return graph->node_of_class[outer - graph->outline.classes.items];
    }
    return HS_NONE;
}

static void link_nodes(hs_code_graph *graph)
{
    hs_buffer scratch = {hs_arena_new()};
    hs_keys by_key = hs_keys_new(scratch.arena, graph->nodes.count);
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        hs_node *node = &graph->nodes.items[i];
        *hs_keys_at(&by_key, node->key) = i;
        if (hs_node_is_class(node))
            node->outer = find_outer(graph, node->class->name, &scratch);
    }
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        hs_edge *edge = &graph->edges.items[i];
        edge->to = *hs_keys_at(&by_key, edge->key);
        if (edge->to == HS_NONE)
            continue;
        hs_node *target = &graph->nodes.items[edge->to];
        edge->next_use = target->first_use;
        target->first_use = i;
        target->use_count++;
    }
    hs_arena_free(scratch.arena);
}

/* Sets `node_of_class` to 0 for the classes of those nests, and makes room for their nodes. */
static void choose_classes(hs_code_graph *graph, hs_arena *arena, const hs_names *nests)
{
    size_t size = 0, count = 0;
    hs_text nest = {0};
    bool is_changed = false;
    graph->node_of_class = hs_names_none(arena, graph->outline.classes.count);
    for (size_t i = 0; i < graph->outline.classes.count; i++) {
        const hs_outline_class *class = &graph->outline.classes.items[i];
        hs_text before = nest;
        nest = hs_class_nest(class->name);
        if (i == 0 || !hs_text_equal(nest, before))
            is_changed = hs_names_find(nests, nest) != HS_NONE;
        if (!is_changed)
            continue;
        graph->node_of_class[i] = 0;
        size += class->content.size;
        count++;
    }
    HS_RESERVE(arena, &graph->nodes, count + size / USUAL_METHOD_BYTES);
    HS_RESERVE(arena, &graph->edges, size / HS_MENTION_BYTES);
}

bool hs_code_graphs_build(hs_code_graph *graphs, hs_arena *arena, hs_error *error)
{
    hs_names nests =
        find_changed_nests(arena, &graphs[HS_OLD_BUILD].outline, &graphs[HS_NEW_BUILD].outline);
    for (hs_code_graph *graph = graphs; graph < graphs + HS_SIDE_COUNT; graph++) {
        choose_classes(graph, arena, &nests);
        for (size_t i = 0; i < graph->outline.classes.count; i++) {
            if (graph->node_of_class[i] == HS_NONE)
                continue;
            graph->node_of_class[i] = (uint32_t)graph->nodes.count;
            if (!add_class(graph, arena, &graph->outline.classes.items[i], error))
                return false;
        }
        link_nodes(graph);
    }
    return true;
}

bool hs_node_uses(const hs_code_graph *graph, const hs_node *node, uint32_t used)
{
    for (uint32_t i = node->first_edge; i < node->edge_end; i++)
        if (graph->edges.items[i].to == used)
            return true;
    return false;
}

bool hs_node_has_code(const hs_node *class)
{
    for (uint32_t i = 1; i < class->end - class->owner; i++)
        if (hs_node_is_ordinary_method(&class[i]))
            return true;
    return false;
}
