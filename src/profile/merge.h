/* Merging fresh entries into a reference: what changed, and what a compile or a skip would keep. */
#ifndef HS_PROFILE_MERGE_H
#define HS_PROFILE_MERGE_H

#include "profile/verdict.h"

typedef struct hs_merge {
    hs_change changes[HS_KIND_COUNT];
    hs_profile added;    /* the entries counted as new */
    hs_profile leaving;  /* those counted as lost, dropped or expired */
    hs_profile renamed;  /* for the caller: see hs_reference_count_carried */
    hs_profile compiled; /* the reference after a compile */
    hs_profile pending;  /* what waits after a skip */
} hs_merge;

/* Both profiles have been bound to the same build, or to none. The results share their names, and
 * `pending` takes over the list of `fresh`, which the caller must not use again. */
hs_merge hs_merge_profiles(hs_arena *arena, const hs_profile *reference, hs_profile fresh);

/* Where `recording` is the whole truth, a compile keeps just that, and nothing waits. */
hs_merge hs_merge_follow(hs_arena *arena, const hs_profile *reference, const hs_profile *recording);

/* Counts the reference's classes and hot flags that have reached the age of `limit`. It takes them,
 * and other flags of that age, out of what a compile would keep. */
void hs_merge_expire(hs_merge *merge, const hs_profile *reference, uint32_t limit);

#endif
