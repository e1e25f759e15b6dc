/* Which records a repository still needs. */
#ifndef HS_STORE_NEEDS_H
#define HS_STORE_NEEDS_H

#include "store/repository.h"

typedef enum hs_need {
    HS_NEED_UNKNOWN, /* the repository has no such commit, tag or branch */
    HS_NEED_NONE,
    HS_NEED_SOME,
} hs_need;

/* Sets out[i] for each recorded revision. A record is needed if it can be the nearest one to a tag,
 * a branch, a work tree, or a commit dated after `since` (in seconds since 1970). Fails with
 * HS_BAD_INPUT in a shallow clone, which lacks the history to tell. */
bool hs_needs_find(hs_need *out, hs_repository *repository, const hs_strings *recorded,
                   int64_t since, hs_error *error);

#endif
