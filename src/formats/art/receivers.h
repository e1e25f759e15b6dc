/* A method's inline caches as profman writes them in a rule: by the class that is called. */
#ifndef HS_FORMATS_ART_RECEIVERS_H
#define HS_FORMATS_ART_RECEIVERS_H

#include "formats/art/profile.h"
#include "formats/dex/dex.h"

typedef struct hs_art_receiver {
    uint16_t declared; /* the type whose method is called */
    uint8_t state;     /* an hs_cache_state; unless it is HS_CACHE_TYPES, the rest is empty */
    uint32_t rank;     /* what the receivers of one class are sorted by before their descriptors */
    hs_text descriptor;
} hs_art_receiver;

typedef HS_LIST(hs_art_receiver) hs_art_receivers;

/* An entry of a profile, with the dex file that it was recorded on. */
typedef struct hs_art_bound_dex {
    const hs_art_profile *profile;
    const hs_art_dex *entry;
    const hs_dex *dex;
} hs_art_bound_dex;

/* Empty if the entry counts more types than the dex file has. */
hs_text hs_art_descriptor_of(const hs_art_bound_dex *bound, uint32_t type);

/* Adds those of one method, and leaves the list sorted and without repeats. It does not point into
 * the profile. Lists of several profiles can be united only if they are sorted by name. */
void hs_art_receivers_add(hs_art_receivers *list, hs_arena *arena, const hs_art_bound_dex *bound,
                          uint32_t method, bool sorts_by_name);
/* Writes `+]La/I;La/B;,La/C;`, or nothing. A fifth receiver does not make a call megamorphic. */
void hs_art_receivers_write(hs_buffer *out, const hs_art_receivers *list, const hs_dex *dex);

#endif
