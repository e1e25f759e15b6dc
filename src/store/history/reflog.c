#include "store/history/reflog.h"

enum { MOST_MOVES = 1000 };

/* The action is what precedes the colon of an entry, such as "rebase (pick)". */
static hs_creation creation_by(hs_text action)
{
    if (hs_text_is(action, "commit") || hs_text_is(action, "commit (initial)"))
        return HS_MADE_ANEW;
    if (hs_text_contains(action, HS_TEXT("cherry-pick")))
        return HS_MADE_BY_PICKING;
    return hs_text_ends(action, HS_TEXT("(pick)")) || hs_text_ends(action, HS_TEXT("(reword)"))
               ? HS_MADE_BY_REBASING
               : HS_MADE_ELSEWHERE;
}

static hs_creation find_creation(const hs_git_moves *moves, const char *commit, const char *earlier)
{
    for (size_t start = 0; strcmp(commit, earlier) != 0; commit = moves->items[start].commit) {
        size_t oldest = moves->count;
        for (size_t i = start; i < moves->count; i++)
            oldest = strcmp(moves->items[i].commit, commit) == 0 ? i : oldest;
        if (oldest == moves->count)
            return HS_MADE_ELSEWHERE;
        hs_text message = hs_text_of(moves->items[oldest].message);
        hs_text action = hs_text_cut(&message, ':');
        start = oldest + 1;
        if (!hs_text_is(action, "commit (amend)") || start == moves->count)
            return creation_by(action);
    }
    return HS_MADE_BY_AMENDING_IT;
}

bool hs_reflog_find_creation(hs_creation *out, hs_graph *graph, const hs_commit *commit,
                             const char *earlier, hs_error *error)
{
    graph->has_moves =
        graph->has_moves || hs_git_list_moves(&graph->moves, graph->repository, MOST_MOVES, error);
    if (graph->has_moves)
        *out = find_creation(&graph->moves, commit->id, earlier);
    return graph->has_moves;
}
