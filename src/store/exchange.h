/* Making two stores hold the same records. */
#ifndef HS_STORE_EXCHANGE_H
#define HS_STORE_EXCHANGE_H

#include "store/store.h"

/* How the records of one store changed. */
typedef struct hs_intake {
    size_t added, changed, removed;
} hs_intake;

typedef struct hs_exchange {
    hs_intake ours, theirs;
} hs_exchange;

/* Both stores must be locked and have the same backend. Each gets the records that it lacks. If
 * both have a record of a revision, one that continues the other replaces it; otherwise the two are
 * united. A record that either store has pruned is removed from both. `theirs` is written only if
 * `sends`. Adds to out->ours, and sets out->theirs. */
bool hs_store_exchange(hs_exchange *out, hs_store *ours, hs_store *theirs, bool sends,
                       hs_error *error);

#endif
