#include "store/source_note.h"

#include "store/history/changeset_text.h"

/* It is the same for every target. */
static const char *describe_commit(hs_graph *graph, const char *id)
{
    hs_buffer fields = {graph->arena};
    hs_changeset changeset;
    hs_commit *commit = hs_graph_commit(graph, hs_text_of(id));
    hs_error error;
    if (commit->changeset)
        return commit->changeset;
    if (hs_graph_read(graph, commit, &error) && hs_changeset_of(&changeset, graph, commit, &error))
        hs_changeset_write(&fields, &changeset);
    else
        hs_warn("%s; so the record will not follow a rewrite of its commit", error.message);
    return commit->changeset = hs_buffer_finish(&fields);
}

const char *hs_sources_note(hs_arena *arena, const hs_sources *sources, hs_repository *repository,
                            const char *digest)
{
    return hs_lineage_make_note(arena, sources->commit, digest, &sources->facts,
                                describe_commit(hs_graph_of(repository), sources->commit));
}
