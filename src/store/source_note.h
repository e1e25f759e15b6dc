/* What a run notes of its sources and its commit. */
#ifndef HS_STORE_SOURCE_NOTE_H
#define HS_STORE_SOURCE_NOTE_H

#include "store/sources.h"

/* hs_record's `note` for a run with that digest. It describes the commit too, as far as that can be
 * read. */
const char *hs_sources_note(hs_arena *arena, const hs_sources *sources, hs_repository *repository,
                            const char *digest);

#endif
