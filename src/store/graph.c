#include "store/graph.h"

hs_graph hs_graph_new(hs_repository *repository, const hs_strings *recorded)
{
    hs_arena *arena = hs_arena_new();
    hs_graph graph = {.arena = arena, .repository = repository, .ids.arena = arena};
    for (size_t i = 0; i < recorded->count; i++) {
        git_oid id;
        if (hs_git_parse_id(&id, recorded->items[i]))
            hs_graph_commit(&graph, &id)->record = recorded->items[i];
    }
    return graph;
}

hs_commit *hs_graph_commit(hs_graph *graph, const git_oid *id)
{
    uint32_t number = hs_names_find(&graph->ids, (hs_text){(const char *)id->id, sizeof id->id});
    if (number < graph->commits.count)
        return graph->commits.items[number];
    hs_commit *commit = HS_NEW(graph->arena, hs_commit, 1);
    commit->id = *id;
    hs_names_add(&graph->ids, (hs_text){(const char *)commit->id.id, sizeof id->id});
    HS_PUSH(graph->arena, &graph->commits, commit);
    return commit;
}

/* Its lines are "tree", each "parent", "author" and "committer NAME <MAIL> TIME ZONE". */
static bool parse(hs_graph *graph, hs_commit *commit, hs_text text)
{
    hs_commits parents = {0};
    for (hs_text line; (line = hs_text_cut(&text, '\n')).size;) {
        git_oid id;
        uint64_t time;
        if (hs_text_skip(&line, HS_TEXT("parent "))) {
            if (git_oid_fromstrn(&id, line.data, line.size) != 0)
                return false;
            HS_PUSH(graph->arena, &parents, hs_graph_commit(graph, &id));
        } else if (hs_text_skip(&line, HS_TEXT("committer "))) {
            line = hs_text_from(line, hs_text_find_last(line, '>') + 2);
            if (hs_text_number(&time, hs_text_cut(&line, ' '), 10))
                commit->time = (int64_t)HS_MIN(time, INT64_MAX);
            break;
        }
    }
    commit->parents = parents.items;
    commit->parent_count = parents.count;
    return true;
}

bool hs_graph_read(hs_graph *graph, hs_commit *commit, hs_error *error)
{
    if (commit->is_read)
        return true;
    git_odb_object *object = NULL;
    int code = git_odb_read(&object, graph->repository->objects, &commit->id);
    commit->is_absent = code == GIT_ENOTFOUND && graph->repository->is_shallow;
    commit->is_read =
        commit->is_absent ||
        (code == 0 &&
         parse(graph, commit, (hs_text){git_odb_object_data(object), git_odb_object_size(object)}));
    git_odb_object_free(object);
    if (commit->is_read)
        return true;
    hs_error_set(error, HS_IO, "cannot read the commit %s: %s",
                 hs_git_spell_id(graph->arena, &commit->id), hs_git_cause());
    return hs_hint(error, "see `git fsck`, or name the record to start from with --base");
}

static bool goes_before(const hs_commit *a, const hs_commit *b)
{
    return a->time != b->time ? a->time > b->time : a->turn < b->turn;
}

bool hs_graph_push(hs_graph *graph, hs_commit *commit, hs_error *error)
{
    if (!hs_graph_read(graph, commit, error))
        return false;
    if (commit->is_absent || commit->is_queued)
        return true;
    commit->is_queued = true;
    commit->turn = graph->turns++;
    HS_PUSH(graph->arena, &graph->queue, commit);
    hs_commit **heap = graph->queue.items;
    size_t at = graph->queue.count - 1;
    for (; at > 0 && goes_before(commit, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = commit;
    return true;
}

hs_commit *hs_graph_pop(hs_graph *graph)
{
    if (graph->queue.count == 0)
        return NULL;
    hs_commit **heap = graph->queue.items;
    size_t count = --graph->queue.count, at = 0;
    hs_commit *first = heap[0], *last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && goes_before(heap[child + 1], heap[child]))
            child++;
        if (!goes_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    first->is_queued = false;
    return first;
}

bool hs_graph_read_ancestors(hs_graph *graph, hs_error *error)
{
    for (hs_commit *commit; (commit = hs_graph_pop(graph)) != NULL;) {
        commit->is_seen = true;
        for (size_t i = 0; i < commit->parent_count; i++) {
            hs_commit *parent = commit->parents[i];
            parent->children++;
            if (!parent->is_seen && !hs_graph_push(graph, parent, error))
                return false;
        }
    }
    return true;
}
