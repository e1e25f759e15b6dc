/* Inline caches by name: the receiver classes seen at one call site of a hot method. */
#ifndef HS_PROFILE_CACHE_H
#define HS_PROFILE_CACHE_H

#include "base/names.h"

enum { HS_MAX_RECEIVERS = 4 };

/* In a union the later state wins. */
typedef enum hs_cache_state {
    HS_CACHE_TYPES,
    HS_CACHE_MEGAMORPHIC, /* more than HS_MAX_RECEIVERS were seen */
    HS_CACHE_MISSING_TYPES,
} hs_cache_state;

/* A cache from a device is tied to one instruction of one body. A cache from a text rule is loose
 * until it meets an app: it stands for every call on `declared`, or else for the first call. */
typedef struct hs_cache {
    uint32_t pc;      /* in code units; HS_NONE while loose */
    uint64_t code;    /* the fingerprint of the body that `pc` counts in */
    hs_text declared; /* the class whose method is called; may be empty */
    hs_cache_state state;
    size_t receiver_count;
    hs_text receivers[HS_MAX_RECEIVERS]; /* sorted */
} hs_cache;

/* Sorted by call site, one for each. Never changed once made, so entries share them freely. */
typedef struct hs_caches {
    size_t count;
    hs_cache items[];
} hs_caches;

typedef HS_LIST(hs_cache) hs_cache_list;

void hs_cache_add_receiver(hs_cache *cache, hs_text receiver);
void hs_cache_unite(hs_cache *into, const hs_cache *from);

/* Everywhere below, NULL is no caches. */

/* Unites the caches in `list` by site, and empties it for the next method. Names are borrowed. */
const hs_caches *hs_caches_make(hs_arena *arena, hs_cache_list *list);
/* A copy that owns its names. */
const hs_caches *hs_caches_copy(hs_arena *arena, const hs_caches *caches);
const hs_caches *hs_caches_unite(hs_arena *arena, const hs_caches *a, const hs_caches *b);
/* Whether uniting `part` with `whole` would add nothing. */
bool hs_caches_cover(const hs_caches *whole, const hs_caches *part);

#endif
