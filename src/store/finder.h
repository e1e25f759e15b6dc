/* What has been read of one target's runs, for any number of searches for sources. It belongs to
 * the store's arena. */
#ifndef HS_STORE_FINDER_H
#define HS_STORE_FINDER_H

#include "store/other_runs.h"
#include "store/store.h"

typedef struct hs_finder {
    hs_store *store;
    hs_repository *repository;
    const char *target;
    hs_names recorded;
    hs_run_notes *runs; /* by the number of a revision; empty until its record is read */
    hs_lineage lineage;
    hs_run_notes stack;
    hs_placing placing;
} hs_finder;

/* `recorded` is the target's revisions, sorted. */
bool hs_finder_open(hs_finder **out, hs_store *store, hs_repository *repository, const char *target,
                    const hs_strings *recorded, hs_error *error);

/* The rest is private to this folder. */

/* The runs that a record holds; none if it has gone meanwhile. */
bool hs_finder_list_runs(hs_run_notes *out, hs_finder *finder, const char *revision,
                         hs_error *error);
/* Whether the revision is `head` or an ancestor of it. */
bool hs_finder_is_ancestor(bool *out, hs_finder *finder, const char *revision, const char *head,
                           hs_error *error);
/* Sets `bit` in the `ruled_out_by` of the runs that a nearest record has ruled out. */
bool hs_finder_mark_ruled_out(hs_finder *finder, const char *nearest, uint64_t bit,
                              hs_error *error);

/* A walk from runs to those that they were built on keeps its runs on the finder's stack. */
void hs_finder_push(hs_finder *finder, hs_run_note *run);
void hs_finder_push_bases(hs_finder *finder, const hs_run_note *run);
/* NULL if it is empty. */
hs_run_note *hs_finder_pop(hs_finder *finder);

#endif
