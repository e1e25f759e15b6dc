/* Finding records along a repository's history. */
#ifndef HS_STORE_HISTORY_H
#define HS_STORE_HISTORY_H

#include "store/repository.h"

/* In both, `commit` is a full id and `recorded` is sorted; names in it that are no commits are
 * passed over. */

/* The recorded commits, among `commit` and its ancestors, from which no other of them descends.
 * The first is the one most along first parents. It is HS_BAD_INPUT, with a way out, if there is
 * none, `recorded` is not empty, and a shallow clone's history ended the search. */
bool hs_history_find_nearest(hs_strings *out, hs_repository *repository, const char *commit,
                             const hs_strings *recorded, hs_error *error);

/* All the recorded ones that can be reached, descendants before their ancestors. */
bool hs_history_list(hs_strings *out, hs_repository *repository, const char *commit,
                     const hs_strings *recorded, hs_error *error);

#endif
