#include "store/needs.h"

#include "base/file.h"
#include "base/path.h"
#include "store/graph.h"

/* A tag that names a tree or a blob is skipped, and so is a symbolic ref, whose branch may be gone.
 * But a ref that cannot be read is an error, because it may lead to a needed record. */
static bool add_ref(hs_commits *roots, hs_graph *graph, const git_reference *ref, hs_error *error)
{
    const char *name = git_reference_name(ref);
    if (hs_text_starts(hs_text_of(name), HS_TEXT("refs/hotset/")) || !git_reference_target(ref))
        return true;
    git_object *object = NULL;
    if (git_reference_peel(&object, ref, GIT_OBJECT_ANY) != 0)
        return hs_git_fail(error, "read", name) || hs_hint(error, "see `git fsck`");
    if (git_object_type(object) == GIT_OBJECT_COMMIT)
        HS_PUSH(graph->arena, roots, hs_graph_commit(graph, git_object_id(object)));
    git_object_free(object);
    return true;
}

static bool add_refs(hs_commits *roots, hs_graph *graph, hs_error *error)
{
    git_reference_iterator *refs = NULL;
    git_reference *ref;
    bool done = true;
    int code = git_reference_iterator_new(&refs, graph->repository->git);
    while (done && code == 0 && (code = git_reference_next(&ref, refs)) == 0) {
        done = add_ref(roots, graph, ref, error);
        git_reference_free(ref);
    }
    git_reference_iterator_free(refs);
    return done && (code == GIT_ITEROVER || hs_git_fail(error, "list", "the refs"));
}

static void add_detached_head(hs_commits *roots, hs_graph *graph, const char *git_folder)
{
    hs_file head;
    hs_error ignored;
    git_oid id;
    if (hs_file_read(&head, graph->arena, hs_path_join(graph->arena, git_folder, "HEAD"),
                     &ignored) &&
        hs_git_parse_id(&id, hs_text_copy(graph->arena, hs_text_cut(&head.bytes, '\n')).data))
        HS_PUSH(graph->arena, roots, hs_graph_commit(graph, &id));
}

static bool add_work_trees(hs_commits *roots, hs_graph *graph, hs_error *error)
{
    const char *linked = hs_path_join(graph->arena, graph->repository->common, "worktrees");
    hs_strings names = {0};
    if (hs_file_kind_of(linked) == HS_FILE_FOLDER &&
        !hs_folder_list(&names, graph->arena, linked, error))
        return false;
    add_detached_head(roots, graph, graph->repository->common);
    for (size_t i = 0; i < names.count; i++)
        add_detached_head(roots, graph, hs_path_join(graph->arena, linked, names.items[i]));
    return true;
}

/* Marks the commits that each root reaches without passing a record. That includes its nearest
 * records, and a few more. */
static void cover(hs_graph *graph, hs_commits *roots)
{
    while (roots->count) {
        hs_commit *commit = roots->items[--roots->count];
        for (size_t i = 0; !commit->is_covered && !commit->record && i < commit->parent_count; i++)
            HS_PUSH(graph->arena, roots, commit->parents[i]);
        commit->is_covered = true;
    }
}

static bool cover_needed(hs_graph *graph, int64_t since, hs_error *error)
{
    hs_commits roots = {0};
    if (!add_refs(&roots, graph, error) || !add_work_trees(&roots, graph, error))
        return false;
    for (size_t i = 0; i < roots.count; i++)
        if (!hs_graph_push(graph, roots.items[i], error))
            return false;
    if (!hs_graph_read_ancestors(graph, error))
        return false;
    /* A recorded commit that no ref reaches, as after a rebase, is still needed while it is
     * recent. */
    for (size_t i = 0, count = graph->commits.count; i < count; i++) {
        hs_commit *commit = graph->commits.items[i];
        if (!commit->is_read && git_odb_exists(graph->repository->objects, &commit->id) &&
            !hs_graph_read(graph, commit, error))
            return false;
        if (commit->is_read && commit->time > since)
            HS_PUSH(graph->arena, &roots, commit);
    }
    cover(graph, &roots);
    return true;
}

static hs_need find_need(hs_graph *graph, const char *revision)
{
    git_oid id;
    if (hs_git_parse_id(&id, revision)) {
        const hs_commit *commit = hs_graph_commit(graph, &id);
        return !commit->is_read     ? HS_NEED_UNKNOWN
               : commit->is_covered ? HS_NEED_SOME
                                    : HS_NEED_NONE;
    }
    git_reference *ref = NULL;
    bool is_ref = git_reference_dwim(&ref, graph->repository->git, revision) == 0;
    git_reference_free(ref);
    return is_ref ? HS_NEED_SOME : HS_NEED_UNKNOWN;
}

bool hs_needs_find(hs_need *out, hs_repository *repository, const hs_strings *recorded,
                   int64_t since, hs_error *error)
{
    if (repository->is_shallow) {
        hs_error_set(error, HS_BAD_INPUT, "a shallow clone cannot tell which records are needed");
        return hs_hint(error, "run `git fetch --unshallow --tags` first");
    }
    hs_graph graph = hs_graph_new(repository, recorded);
    bool done = cover_needed(&graph, since, error);
    for (size_t i = 0; done && i < recorded->count; i++)
        out[i] = find_need(&graph, recorded->items[i]);
    hs_arena_free(graph.arena);
    return done;
}
