/* Making two stores hold the same records. */
#ifndef HS_STORE_EXCHANGE_H
#define HS_STORE_EXCHANGE_H

#include "store/needs.h"

/* How the records of one store changed. */
typedef struct hs_intake {
    size_t added, changed, removed;
} hs_intake;

typedef struct hs_exchange {
    hs_intake ours, theirs;
} hs_exchange;

/* Tells which records are needed by what a prune may not have known of. If it fails, nothing
 * is written. */
typedef struct hs_keeper {
    bool (*find_needs)(hs_need *out, struct hs_keeper *keeper, const hs_strings *recorded,
                       hs_error *error);
} hs_keeper;

/* Both stores must be locked and have the same backend. Each gets the records that it lacks. If
 * both have a record of a revision, one that continues the other replaces it; otherwise the two are
 * united. A record that either store has pruned is removed from both, unless it was pruned as
 * unneeded and `keeper`, which may be NULL, finds it needed. `theirs` is written only if `sends`.
 * Adds to out->ours, and sets out->theirs. */
bool hs_store_exchange(hs_exchange *out, hs_store *ours, hs_store *theirs, bool sends,
                       hs_keeper *keeper, hs_error *error);

#endif
