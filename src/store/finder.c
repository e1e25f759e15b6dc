#include "store/finder.h"

bool hs_finder_open(hs_finder **out, hs_store *store, hs_repository *repository, const char *target,
                    const hs_strings *recorded, hs_error *error)
{
    hs_arena *arena = store->arena;
    hs_finder *finder = *out = HS_NEW(arena, hs_finder, 1);
    *finder = (hs_finder){store, repository, target, hs_names_of(arena, recorded),
                          HS_NEW(arena, hs_run_notes, recorded->count)};
    finder->placing = (hs_placing){{hs_graph_of(repository)}, &finder->lineage};
    return hs_store_read_lineage(&finder->lineage, store, target, error);
}

bool hs_finder_list_runs(hs_run_notes *out, hs_finder *finder, const char *revision,
                         hs_error *error)
{
    uint32_t number = hs_names_find(&finder->recorded, hs_text_of(revision));
    hs_record *record = NULL;
    *out = number == HS_NONE ? (hs_run_notes){0} : finder->runs[number];
    if (number != HS_NONE && out->count == 0 &&
        !hs_store_read(&record, finder->store, finder->target, revision, HS_RECORD_SUMMARY, error))
        return false;
    if (record)
        *out = finder->runs[number] = hs_lineage_add_record(&finder->lineage, record);
    return true;
}

void hs_finder_push(hs_finder *finder, hs_run_note *run)
{
    HS_PUSH(finder->store->arena, &finder->stack, run);
}

hs_run_note *hs_finder_pop(hs_finder *finder)
{
    return finder->stack.count ? finder->stack.items[--finder->stack.count] : NULL;
}

void hs_finder_push_bases(hs_finder *finder, const hs_run_note *run)
{
    for (hs_text bases = run->built_on; bases.size;)
        hs_finder_push(finder, hs_lineage_find(&finder->lineage, hs_text_cut(&bases, ',')));
}

bool hs_finder_is_ancestor(bool *out, hs_finder *finder, const char *revision, const char *head,
                           hs_error *error)
{
    hs_graph *graph = finder->placing.matcher.graph;
    hs_commit *commit;
    *out = false;
    return hs_graph_find(&commit, graph, revision, error) &&
           (!commit ||
            hs_range_reaches(out, graph, hs_graph_commit(graph, hs_text_of(head)), commit, error));
}

/* A run that saw all its history has looked at every run that its store had. So it has ruled out
 * what any run that it contains has ruled out. */
bool hs_finder_mark_ruled_out(hs_finder *finder, const char *nearest, uint64_t bit, hs_error *error)
{
    hs_run_notes runs;
    if (!hs_finder_list_runs(&runs, finder, nearest, error))
        return false;
    for (size_t i = 0; i < runs.count; i++)
        if (!runs.items[i]->is_partial)
            hs_finder_push(finder, runs.items[i]);
    for (hs_run_note *run; (run = hs_finder_pop(finder)) != NULL;) {
        if (run->visit.reached_by & bit)
            continue;
        run->visit.reached_by |= bit;
        for (hs_text ids = run->ruled_out; ids.size;)
            hs_lineage_find(&finder->lineage, hs_text_cut(&ids, ','))->visit.ruled_out_by |= bit;
        hs_finder_push_bases(finder, run);
    }
    return true;
}
