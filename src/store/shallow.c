#include "store/shallow.h"

#include "store/finder.h"
#include "store/history/changeset.h"
#include "store/history/fetch.h"
#include "store/sources.h"

/* Trees show which files are needed, and those can show that a branch has to be compared. */
enum { MOST_ROUNDS = 4 };

typedef bool fetcher(hs_repository *repository, const char *remote, hs_error *error);

static bool try_remotes(fetcher *fetch, hs_repository *repository, const char *remote,
                        hs_error *error)
{
    const char *usual = hs_fetch_usual_remote(repository);
    return (usual && strcmp(usual, remote) != 0 && fetch(repository, usual, error)) ||
           fetch(repository, remote, error);
}

static void warn(const hs_error *error)
{
    hs_warn("%s%s%s; this clone may not find the records that a full one finds", error->message,
            error->detail[0] ? ": " : "", error->detail);
}

void hs_shallow_fetch_commits(hs_repository *repository, const char *remote)
{
    hs_error error;
    if (hs_fetch_is_needed(repository) &&
        !try_remotes(hs_fetch_ancestors, repository, remote, &error))
        warn(&error);
}

static bool try_search(hs_store *store, hs_repository *repository, const char *target,
                       const char *head, hs_error *error)
{
    hs_strings recorded;
    hs_finder *finder;
    hs_sources sources;
    return hs_store_list_revisions(&recorded, store, target, error) &&
           hs_finder_open(&finder, store, repository, target, &recorded, error) &&
           hs_sources_find(&sources, repository->arena, finder, (hs_search){head}, error);
}

/* What fails here fails again in the command that needs it, which then says why. */
static void try_update(hs_store *store, hs_repository *repository, const char *head)
{
    hs_graph *graph = hs_graph_of(repository);
    hs_strings targets = {0};
    hs_changeset changeset;
    hs_commit *commit;
    hs_error ignored;
    hs_store_list_targets(&targets, store, &ignored);
    for (size_t i = 0; i < targets.count; i++)
        try_search(store, repository, targets.items[i], head, &ignored);
    if (hs_graph_find(&commit, graph, head, &ignored) && commit)
        hs_changeset_of(&changeset, graph, commit, &ignored);
}

void hs_shallow_fetch_files(hs_store *store, hs_repository *repository, const char *remote)
{
    const char *head;
    hs_error error;
    if (!(repository->is_shallow || repository->is_partial) ||
        !hs_repository_resolve(&head, repository, "HEAD", &error))
        return;
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        try_update(store, repository, head);
        if (hs_graph_of(repository)->wanted.texts.count == 0)
            return;
        if (!try_remotes(hs_fetch_wanted, repository, remote, &error)) {
            warn(&error);
            return;
        }
    }
}
