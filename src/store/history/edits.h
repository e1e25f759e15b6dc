/* The single lines that a change adds and removes. They show whether another change holds it or is
 * like it, where their patch ids differ. Private to the store. */
#ifndef HS_STORE_HISTORY_EDITS_H
#define HS_STORE_HISTORY_EDITS_H

#include "store/history/patch.h"

typedef struct hs_line_edit {
    uint64_t hash, path;
} hs_line_edit;
typedef struct hs_line_edits {
    hs_line_edit *items;
    size_t count, capacity;
} hs_line_edits;

/* All the diff's edits, file by file, if they are few and the contents are here. Otherwise those
 * with the lowest hashes. */
bool hs_line_edits_sample(hs_line_edits *out, bool *is_whole, hs_graph *graph,
                          const hs_tree_diff *diff, hs_error *error);
/* Counts the edits of the sample that the diff makes too. The graph wants the contents for that. */
bool hs_line_edits_count(size_t *out, hs_graph *graph, const hs_tree_diff *diff,
                         const hs_line_edits *sample, hs_error *error);

#endif
