/* Under --merge follow, a later recording replaces an earlier one, and only the two sides of a
 * merge are united. */
#ifndef HS_STORE_RECORDINGS_H
#define HS_STORE_RECORDINGS_H

#include "store/sources.h"

/* Sets `is_replaced` for each source whose recordings all have a later one among the sources, or
 * are those of a source before it. */
bool hs_sources_mark_replaced(hs_sources *sources, hs_finder *finder, hs_error *error);

#endif
