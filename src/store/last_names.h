/* The last names that the store knows, for a job that has no app to carry its records to. */
#ifndef HS_STORE_LAST_NAMES_H
#define HS_STORE_LAST_NAMES_H

#include "store/sources.h"

/* `records` are from hs_sources_read. Each entry gets the last name known as its current one, or
 * none if its code is known to be gone. What a merged branch has renamed or lost is applied to the
 * trunk's record too. */
bool hs_last_names_apply(const hs_records *records, const hs_sources *sources, hs_store *store,
                         hs_repository *repository, hs_error *error);

#endif
