/* profgen's wildcards: `?`, `*` and `**`. */
#ifndef HS_ART_WILDCARD_H
#define HS_ART_WILDCARD_H

#include "dex/descriptor.h"

/* Whether `pattern`, of at most HS_MAX_PATTERN_BYTES, matches all of `text`. The work is at most
 * the product of their sizes. Unlike profgen's, each wildcard takes names outside ASCII too. */
bool hs_wildcard_match(hs_text pattern, hs_text text);
/* Matches the name, parameters and result, each by itself. */
bool hs_wildcard_match_member(const hs_method_name *pattern, const hs_method_name *method);
/* What every match starts with. */
hs_text hs_wildcard_prefix(hs_text pattern);

#endif
