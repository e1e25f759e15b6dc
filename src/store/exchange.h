/* Making two stores hold the same records. */
#ifndef HS_STORE_EXCHANGE_H
#define HS_STORE_EXCHANGE_H

#include "store/store.h"

/* What happened to the records of one of the two. */
typedef struct hs_intake {
    size_t added, changed, removed;
} hs_intake;

typedef struct hs_exchange {
    hs_intake ours, theirs;
} hs_exchange;

/* Both are locked and of one kind. Each takes what it lacks; of two records of one revision the
 * later is taken, and else both are united; what either has pruned leaves both. `theirs` is only
 * read unless `sends`. Adds to out->ours, and sets out->theirs. */
bool hs_store_exchange(hs_exchange *out, hs_store *ours, hs_store *theirs, bool sends,
                       hs_error *error);

#endif
