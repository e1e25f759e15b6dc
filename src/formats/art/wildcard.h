/* profgen's wildcards: `?`, `*` and `**`. */
#ifndef HS_FORMATS_ART_WILDCARD_H
#define HS_FORMATS_ART_WILDCARD_H

#include "formats/dex/descriptor.h"

/* A pattern, split so that a simple comparison rejects most texts. It points into the pattern's
 * text. */
typedef struct hs_wildcard {
    hs_text prefix, suffix; /* what every match starts and ends with */
    hs_text middle;         /* from the first wildcard to the last; empty if there is none */
    hs_text needle;         /* the longest part of that with no wildcard */
} hs_wildcard;

hs_wildcard hs_wildcard_of(hs_text pattern);

/* Whether the pattern, of at most HS_MAX_PATTERN_BYTES, matches all of `text`. The work is at most
 * the product of their sizes, and is added to *steps. Unlike profgen's, each wildcard takes names
 * outside ASCII too. */
bool hs_wildcard_test(const hs_wildcard *pattern, hs_text text, uint64_t *steps);

/* The same for a pattern that is used once. A member has a name, parameters and a result. */
bool hs_wildcard_match(hs_text pattern, hs_text text);
bool hs_wildcard_match_member(const hs_method_name *pattern, const hs_method_name *method);

#endif
