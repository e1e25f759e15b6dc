/* Reading a commit's sources, each without what the ones before it have given up. */
#ifndef HS_STORE_SOURCE_ENTRIES_H
#define HS_STORE_SOURCE_ENTRIES_H

#include "store/sources.h"

/* Reads the records whole, with sources->first at the front, to be united in that. A later source
 * keeps the entries that those before it have too, and the ones that its own runs brought and no
 * record since has removed. */
bool hs_sources_read(hs_records *out, const hs_sources *sources, hs_store *store,
                     hs_repository *repository, const char *target, hs_error *error);

#endif
