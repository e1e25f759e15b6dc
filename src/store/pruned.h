/* The list of a target's pruned records, which keeps sync from bringing them back. Each line has a
 * revision and a stamp. Only an exact copy of the record matches, so later work on that revision is
 * not lost. */
#ifndef HS_STORE_PRUNED_H
#define HS_STORE_PRUNED_H

#include "base/names.h"
#include "store/backend.h"

/* Adds the target's lines to `out`. The store is locked. */
bool hs_pruned_read(hs_names *out, hs_store *store, const char *target, hs_error *error);
bool hs_pruned_has(const hs_names *pruned, const char *revision, const char *stamp);
hs_edit hs_pruned_edit(const hs_names *pruned, const char *target);

#endif
