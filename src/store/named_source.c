#include "store/named_source.h"

#include "store/finder.h"

bool hs_sources_relate(hs_relation *out, const hs_sources *sources, hs_finder *finder,
                       const char *revision, hs_error *error)
{
    hs_run_notes runs;
    bool is_below;
    if (!hs_finder_list_runs(&runs, finder, revision, error) ||
        !hs_finder_is_ancestor(&is_below, finder, revision, sources->commit, error))
        return false;
    *out = is_below                                                       ? HS_ANCESTOR
           : runs.count && runs.items[runs.count - 1]->visit.is_contained ? HS_ADOPTED
                                                                          : HS_UNRELATED;
    for (size_t i = 0; i < sources->records.count; i++)
        if (!sources->records.items[i].is_nearest &&
            strcmp(sources->records.items[i].place.revision, revision) == 0)
            *out = HS_ADOPTED;
    return true;
}

bool hs_sources_replace(hs_sources *sources, hs_arena *arena, hs_finder *finder,
                        const char *revision, bool passes_over, hs_error *error)
{
    hs_run_notes runs, own;
    if (!hs_finder_list_runs(&runs, finder, revision, error) ||
        !hs_finder_list_runs(&own, finder, sources->commit, error))
        return false;
    if (!passes_over)
        *sources = (hs_sources){sources->commit, .facts.is_partial = true};
    sources->records.count = sources->left_behind.count = sources->first = 0;
    sources->is_cut = sources->lacks_files = false;
    HS_PUSH(arena, &sources->records, (hs_source){{revision, revision}, true});
    for (size_t i = 0; i < runs.count; i++)
        hs_texts_add_once(&sources->facts.built_on, arena, runs.items[i]->id);
    /* A record keeps the entries of its earlier runs, whatever a later one starts from. */
    for (size_t i = 0; i < own.count; i++)
        hs_texts_add_once(&sources->facts.built_on, arena, own.items[i]->id);
    return true;
}
