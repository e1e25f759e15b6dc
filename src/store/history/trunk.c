#include "store/history/trunk.h"

#include "store/history/remote_refs.h"

enum { USUAL_BRANCH = 100, LONGEST_BRANCH = 1000, OLDEST_FORK_SECONDS = 180 * 24 * 60 * 60 };

static const char *const usual_names[] = {"main", "master", "trunk", "develop"};

static void add_names(hs_strings *out, hs_arena *arena, const char *folder)
{
    for (size_t i = 0; i < HS_COUNT(usual_names); i++)
        HS_PUSH(arena, out, hs_format(arena, "%s/%s", folder, usual_names[i]));
}

hs_strings hs_trunk_names(hs_arena *arena)
{
    hs_strings names = {0};
    HS_PUSH(arena, &names, "HEAD");
    add_names(&names, arena, "refs/heads");
    return names;
}

bool hs_trunk_is_named(const char *ref)
{
    hs_text name = hs_text_of(ref ? ref : "");
    hs_text_skip(&name, HS_TEXT("refs/heads/"));
    for (size_t i = 0; i < HS_COUNT(usual_names); i++)
        if (hs_text_is(name, usual_names[i]))
            return true;
    return false;
}

static uint64_t mark_of(hs_text name, bool is_listed_by_origin)
{
    if (hs_text_ends(name, HS_TEXT("HEAD")))
        return HS_TRUNK_DEFAULT;
    if (hs_text_ends(name, HS_TEXT("/develop")))
        return HS_TRUNK_DEVELOP;
    if (hs_text_starts(name, HS_TEXT("refs/remotes/upstream/")))
        return HS_TRUNK_UPSTREAM;
    return is_listed_by_origin || hs_text_starts(name, HS_TEXT("refs/remotes/")) ? HS_TRUNK_ORIGIN
                                                                                 : HS_TRUNK_LOCAL;
}

static bool exclude_trunks(hs_range *range, hs_error *error)
{
    hs_graph *graph = range->graph;
    hs_strings names = {0};
    hs_git_refs refs = {0};
    add_names(&names, graph->arena, "refs/heads");
    add_names(&names, graph->arena, "refs/remotes/origin");
    add_names(&names, graph->arena, "refs/remotes/upstream");
    HS_PUSH(graph->arena, &names, "refs/remotes/origin/HEAD");
    bool done = hs_git_list_refs(&refs, graph->repository, &names, error);
    for (size_t i = 0; done && i < refs.count; i++)
        done = hs_range_exclude(range, hs_graph_commit(graph, hs_text_of(refs.items[i].commit)),
                                mark_of(hs_text_of(refs.items[i].name), false), error);
    hs_text listing = hs_remote_refs_read(graph->repository);
    for (hs_remote_ref ref; done && hs_remote_refs_next(&ref, &listing);)
        done = hs_text_starts(ref.name, HS_TEXT("refs/tags/")) ||
               hs_range_exclude(range, hs_graph_commit(graph, ref.commit), mark_of(ref.name, true),
                                error);
    return done;
}

bool hs_trunk_find_fork(hs_fork *out, hs_graph *graph, hs_commit *tip, hs_error *error)
{
    hs_range range = {0};
    hs_range_start(&range, graph);
    if (!exclude_trunks(&range, error) ||
        !hs_range_walk(&range, tip, tip->time - OLDEST_FORK_SECONDS, error))
        return false;
    out->marks = 0;
    for (uint64_t mark = HS_TRUNK_UPSTREAM; mark && !(tip->visit.marks & mark); mark >>= 1)
        out->marks |= mark;
    out->commit = hs_range_find_fork(tip, out->marks, USUAL_BRANCH);
    /* The remote's HEAD comes second, because that of a work tree is on any branch. */
    if (!out->commit && !(tip->visit.marks & HS_TRUNK_DEFAULT))
        out->marks |= HS_TRUNK_DEFAULT;
    if (!out->commit && !(tip->visit.marks & ~(uint64_t)HS_TRUNK_LOCAL))
        out->commit = hs_range_find_fork(tip, out->marks, LONGEST_BRANCH);
    return true;
}
