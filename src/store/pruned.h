/* What has been pruned of a target, so that sync does not bring it back: a line for each record,
 * with its revision and its stamp. Only an exact copy matches, so no later work is lost to it. */
#ifndef HS_STORE_PRUNED_H
#define HS_STORE_PRUNED_H

#include "base/names.h"
#include "store/backend.h"

/* Adds the target's lines to `out`. The store is locked. */
bool hs_pruned_read(hs_names *out, hs_store *store, const char *target, hs_error *error);
bool hs_pruned_has(const hs_names *pruned, const char *revision, const char *stamp);
hs_edit hs_pruned_edit(const hs_names *pruned, const char *target);

#endif
