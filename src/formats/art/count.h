/* Counts binary profiles by index. An id is named when a profile first holds it, and from then on
 * leads straight to the tally's counts. Ids that have one name share those, and so count once. */
#ifndef HS_FORMATS_ART_COUNT_H
#define HS_FORMATS_ART_COUNT_H

#include "formats/art/profile.h"
#include "formats/dex/symbols.h"
#include "profile/tally.h"

typedef struct hs_art_counter {
    hs_arena *arena;
    hs_tally *tally;
    const hs_symbols *symbols;
    struct hs_art_numbers *dexes;       /* by position in the app */
    HS_LIST(struct hs_art_number) more; /* the names that methods have beyond their first */
    hs_held_list held;
} hs_art_counter;

hs_art_counter *hs_art_counter_new(hs_arena *arena, hs_tally *tally, const hs_symbols *symbols);
/* Holds the entries of a profile from hs_art_profile_of_app. The caller ends it in the tally. */
void hs_art_count(hs_art_counter *counter, const hs_art_profile *adopted);

/* As hs_symbols_name_method, with the tally's own names. False if it has not counted the method. */
bool hs_art_counter_name_method(hs_texts *out, hs_arena *arena, const hs_art_counter *counter,
                                hs_dex_ref method);

#endif
