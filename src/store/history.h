/* Finding records along a repository's history. */
#ifndef HS_STORE_HISTORY_H
#define HS_STORE_HISTORY_H

#include "store/repository.h"

/* In both functions, `commit` is a full id and `recorded` is sorted. Names in `recorded` that are
 * not commits are ignored. */

/* Finds the nearest records: the recorded commits, among `commit` and its ancestors, that are not
 * an ancestor of another of them. Those along first parents come first. Fails with HS_BAD_INPUT and
 * a hint if `recorded` is not empty and a shallow clone's history ends before any is found. */
bool hs_history_find_nearest(hs_strings *out, hs_repository *repository, const char *commit,
                             const hs_strings *recorded, hs_error *error);

/* Lists all the recorded commits that `commit` reaches, descendants before their ancestors. */
bool hs_history_list(hs_strings *out, hs_repository *repository, const char *commit,
                     const hs_strings *recorded, hs_error *error);

#endif
