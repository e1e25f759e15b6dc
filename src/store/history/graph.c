#include "store/history/graph.h"

#include "base/hash.h"
#include "base/lines.h"

/* Each line is a commit, and the parents that git takes for its own. */
static void read_grafts(hs_graph *graph)
{
    const char *path = graph->repository->grafts;
    hs_file file;
    hs_lines lines;
    hs_error ignored; /* as git ignores it */
    if (!hs_file_read(&file, graph->arena, path, &ignored) ||
        !hs_lines_open(&lines, &file, &ignored))
        return;
    for (hs_text line; hs_lines_next_code(&line, &lines);)
        if (hs_names_add(&graph->grafted, hs_text_cut(&line, ' ')) == graph->grafts.count)
            HS_PUSH(graph->arena, &graph->grafts, line);
}

hs_graph *hs_graph_of(hs_repository *repository)
{
    if (repository->graph)
        return repository->graph;
    hs_arena *arena = repository->arena;
    hs_graph *graph = repository->graph = HS_NEW(arena, hs_graph, 1);
    *graph = (hs_graph){
        arena, repository, .ids = {arena}, .grafted = {arena}, .blobs = {arena}, .wanted = {arena}};
    read_grafts(graph);
    return graph;
}

void hs_graph_forget(hs_repository *repository)
{
    hs_git_notice_objects(repository);
    repository->graph = NULL;
}

hs_commit *hs_graph_commit(hs_graph *graph, hs_text id)
{
    uint32_t number = hs_names_find(&graph->ids, id);
    if (number != HS_NONE)
        return graph->commits.items[number];
    if (!hs_git_is_id(graph->repository, id))
        return NULL;
    id = hs_text_copy(graph->arena, id);
    hs_commit *commit = HS_NEW(graph->arena, hs_commit, 1);
    commit->id = id.data;
    hs_names_add(&graph->ids, id);
    HS_PUSH(graph->arena, &graph->commits, commit);
    return commit;
}

static bool add_parent(hs_graph *graph, hs_commit *commit, hs_text id)
{
    hs_commit *parent = hs_graph_commit(graph, id);
    HS_PUSH(graph->arena, &commit->parents, parent);
    commit->identity.parents = hs_hash(id, commit->identity.parents);
    return parent != NULL;
}

/* A signature is "NAME <MAIL> TIME ZONE". */
static int64_t time_of(hs_text signature)
{
    hs_text date = hs_text_trim(hs_text_after_last(signature, '>'));
    uint64_t time;
    return hs_text_number(&time, hs_text_cut(&date, ' '), 10) ? (int64_t)HS_MIN(time, INT64_MAX)
                                                              : 0;
}

static bool parse(hs_graph *graph, hs_commit *commit, hs_text text)
{
    uint32_t graft = hs_names_find(&graph->grafted, hs_text_of(commit->id));
    hs_text grafts = graft == HS_NONE ? HS_TEXT("") : graph->grafts.items[graft];
    bool is_sound = true;
    while (grafts.size)
        is_sound = add_parent(graph, commit, hs_text_cut(&grafts, ' ')) && is_sound;
    for (hs_text line; (line = hs_text_cut(&text, '\n')).size;) {
        if (hs_text_skip(&line, HS_TEXT("tree "))) {
            commit->tree = hs_text_copy(graph->arena, line).data;
        } else if (hs_text_skip(&line, HS_TEXT("parent "))) {
            is_sound = (graft != HS_NONE || add_parent(graph, commit, line)) && is_sound;
        } else if (hs_text_skip(&line, HS_TEXT("committer "))) {
            commit->time = time_of(line);
        } else if (hs_text_skip(&line, HS_TEXT("author "))) {
            commit->author_time = time_of(line);
            commit->identity.author = hs_hash(line, 0);
        }
    }
    commit->identity.message = hs_hash(hs_text_cut(&text, '\n'), 0);
    commit->names_its_original = hs_text_contains(text, HS_TEXT("(cherry picked from commit "));
    return is_sound && commit->tree && hs_git_is_id(graph->repository, hs_text_of(commit->tree));
}

static bool fail_to_read(const hs_commit *commit, const char *cause, hs_error *error)
{
    hs_error_set(error, HS_IO, "cannot read the commit %s: %s", commit->id, cause);
    return hs_hint(error, "see `git fsck`, or name the record to start from with --base");
}

bool hs_graph_read(hs_graph *graph, hs_commit *commit, hs_error *error)
{
    if (commit->is_read)
        return true;
    hs_arena *scratch = hs_arena_new();
    hs_git_object object;
    hs_error cause;
    if (!hs_git_read(&object, scratch, graph->repository, commit->id, HS_GIT_MAX_COMMIT_BYTES,
                     &cause)) {
        fail_to_read(commit, cause.message, error);
    } else {
        commit->is_absent = object.type != HS_GIT_COMMIT;
        commit->is_read = commit->is_absent || parse(graph, commit, object.bytes) ||
                          fail_to_read(commit, "it is malformed", error);
    }
    if (!commit->is_read)
        commit->parents.count = 0;
    hs_arena_free(scratch);
    return commit->is_read;
}

bool hs_graph_find(hs_commit **out, hs_graph *graph, const char *id, hs_error *error)
{
    *out = hs_graph_commit(graph, hs_text_of(id));
    if (*out && !hs_graph_read(graph, *out, error))
        return false;
    if (*out && (*out)->is_absent)
        *out = NULL;
    return true;
}

void hs_graph_start_walk(hs_graph *graph)
{
    while (graph->visited.count)
        graph->visited.items[--graph->visited.count]->visit = (hs_visit){0};
    graph->queue.count = 0;
}

static bool goes_before(const hs_commit *a, const hs_commit *b)
{
    return a->time != b->time ? a->time > b->time : a->visit.turn < b->visit.turn;
}

bool hs_graph_push(hs_graph *graph, hs_commit *commit, hs_error *error)
{
    if (!commit->visit.is_listed)
        HS_PUSH(graph->arena, &graph->visited, commit);
    commit->visit.is_listed = true;
    if (!hs_graph_read(graph, commit, error))
        return false;
    if (commit->is_absent && commit->visit.is_seen && !graph->repository->is_shallow)
        return fail_to_read(commit, "it is missing", error);
    if (commit->is_absent || commit->visit.is_queued)
        return true;
    commit->visit.is_queued = true;
    commit->visit.turn = graph->turns++;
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
    first->visit.is_queued = false;
    return first;
}

bool hs_graph_pass_down(hs_graph *graph, const hs_commit *commit, bool covers, hs_error *error)
{
    const hs_visit *child = &commit->visit;
    for (size_t i = 0; i < commit->parents.count; i++) {
        hs_visit *parent = &commit->parents.items[i]->visit;
        bool is_changed = (child->is_seen && !parent->is_seen) || (covers && !parent->is_covered) ||
                          (child->marks & ~parent->marks);
        parent->is_seen = parent->is_seen || child->is_seen;
        parent->is_covered = parent->is_covered || covers;
        parent->marks |= child->marks;
        if (is_changed && !hs_graph_push(graph, commit->parents.items[i], error))
            return false;
    }
    return true;
}

bool hs_graph_read_ancestors(hs_graph *graph, hs_error *error)
{
    for (hs_commit *commit; (commit = hs_graph_pop(graph)) != NULL;) {
        commit->visit.is_seen = true;
        if (!hs_graph_pass_down(graph, commit, false, error))
            return false;
        for (size_t i = 0; i < commit->parents.count; i++)
            commit->parents.items[i]->visit.children++;
    }
    return true;
}
