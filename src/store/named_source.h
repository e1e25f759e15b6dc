/* A record that a user names, in the place of a commit's sources. */
#ifndef HS_STORE_NAMED_SOURCE_H
#define HS_STORE_NAMED_SOURCE_H

#include "store/sources.h"

typedef enum hs_relation {
    HS_UNRELATED,
    HS_ANCESTOR, /* its commit is, and the nearest records are built on it or hide it */
    HS_ADOPTED,  /* by these sources, or by a run that they contain */
} hs_relation;

/* What a record is to the sources, which the finder's last search gave. */
bool hs_sources_relate(hs_relation *out, const hs_sources *sources, hs_finder *finder,
                       const char *revision, hs_error *error);
/* Makes that record the only source. A later run takes in the others, unless this one
 * `passes_over` them. */
bool hs_sources_replace(hs_sources *sources, hs_arena *arena, hs_finder *finder,
                        const char *revision, bool passes_over, hs_error *error);

#endif
