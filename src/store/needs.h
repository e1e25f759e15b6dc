/* Which records are still needed. */
#ifndef HS_STORE_NEEDS_H
#define HS_STORE_NEEDS_H

#include "store/store.h"

typedef enum hs_need {
    HS_NEED_UNKNOWN, /* the repository has no such commit, tag or branch */
    HS_NEED_NONE,
    HS_NEED_SOME,
} hs_need;

/* The commits that must go on finding the records that they find now. */
typedef struct hs_roots hs_roots;

/* For a prune: this clone's refs and work trees, the tags and branches that its remote has now, and
 * the commits dated after `since`, in seconds since 1970. A remote that cannot be reached is a
 * warning. Fails with HS_BAD_INPUT in a shallow clone. */
bool hs_roots_for_prune(hs_roots **out, hs_repository *repository, int64_t since, hs_error *error);
/* For a sync, what the clone that pruned may not have seen: the remote's tags and branches, this
 * clone's tags, and its branches that are not pushed. */
bool hs_roots_for_sync(hs_roots **out, hs_repository *repository, const char *remote,
                       hs_error *error);

/* Sets out[i] for each recorded revision. It is needed if it can be the nearest to a root. */
bool hs_needs_find_nearest(hs_need *out, const hs_roots *roots, const hs_strings *recorded,
                           hs_error *error);
/* Also marks the records that a root takes in, or may have to. */
bool hs_needs_add_taken_in(hs_need *needs, const hs_roots *roots, hs_store *store,
                           const char *target, const hs_strings *recorded, hs_error *error);

#endif
