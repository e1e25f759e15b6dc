/* The list of a target's pruned records, which keeps sync from bringing them back. It matches a
 * record as it was pruned and in its earlier states, so later work on that revision is not lost.
 * docs/store.md has the format. */
#ifndef HS_STORE_PRUNED_H
#define HS_STORE_PRUNED_H

#include "base/names.h"
#include "store/backend.h"

typedef struct hs_pruned {
    const char *target;
    hs_texts lines; /* sorted, each once */
} hs_pruned;

typedef enum hs_pruned_state {
    HS_NOT_PRUNED,
    HS_PRUNED_AS_UNNEEDED, /* a prune found that nothing needs it */
    HS_PRUNED_BY_NAME,     /* a user named it */
} hs_pruned_state;

/* In all of these the store is locked. */

/* Adds the lines of the store to `out`, whose target is set. */
bool hs_pruned_read(hs_pruned *out, hs_arena *arena, hs_store *store, hs_error *error);
void hs_pruned_unite(hs_pruned *into, hs_arena *arena, const hs_pruned *from);
/* What the list says of the store's record, which has that stamp. */
bool hs_pruned_find_state(hs_pruned_state *out, const hs_pruned *pruned, hs_store *store,
                          const char *revision, const char *stamp, hs_error *error);
/* A record with a higher sequence number than this is not matched. */
uint64_t hs_pruned_find_sequence(const hs_pruned *pruned, const char *revision);
hs_edit hs_pruned_edit(hs_arena *arena, const hs_pruned *pruned);

#endif
