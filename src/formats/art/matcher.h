/* Which methods of an app each pattern matches by itself. hs_art_expand gives only their union. */
#ifndef HS_FORMATS_ART_MATCHER_H
#define HS_FORMATS_ART_MATCHER_H

#include "formats/art/candidates.h"
#include "formats/art/find.h"

/* It allocates from the symbols' arena, and may not move. */
typedef struct hs_art_matcher {
    hs_art_finder find;
    hs_candidates candidates; /* give it to hs_candidates_check after the last pattern */
    hs_candidate_matches matches;
    hs_dex_refs found; /* by the last pattern; one with several names may be repeated */
} hs_art_matcher;

void hs_art_matcher_open(hs_art_matcher *out, hs_symbols *symbols);
/* Sets `found`. */
void hs_art_match_pattern(hs_art_matcher *match, const hs_rule *pattern);

#endif
