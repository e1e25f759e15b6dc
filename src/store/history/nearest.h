/* Finding records along a repository's history. */
#ifndef HS_STORE_HISTORY_NEAREST_H
#define HS_STORE_HISTORY_NEAREST_H

#include "base/names.h"
#include "store/repository.h"

/* In these functions, `commit` is a full id. Names in `recorded` that are not commits are ignored.
 * The result belongs to the repository's arena. */

/* Finds the nearest records: the recorded commits, among `commit` and its ancestors, that are not
 * an ancestor of another of them. Those along first parents come first. Sets *is_cut if a path
 * reaches the edge of a shallow clone before it finds one. */
bool hs_history_find_nearest(hs_strings *out, bool *is_cut, hs_repository *repository,
                             const char *commit, const hs_names *recorded, hs_error *error);

/* The first nearest record of the commit's first parent, if it is a merge or `is_rewrite`. NULL if
 * there is none, or if this clone cannot tell. */
const char *hs_history_find_before_change(hs_repository *repository, const char *commit,
                                          const hs_names *recorded, bool is_rewrite);

/* Lists all the recorded commits that `commit` reaches, descendants before their ancestors. */
bool hs_history_list(hs_strings *out, hs_repository *repository, const char *commit,
                     const hs_strings *recorded, hs_error *error);

#endif
