/* Which run the last update repeated, where that is not its record's last run. A repeat records
 * nothing, yet decision.json then has that run's verdict. So this is noted beside the store, and is
 * not shared. */
#ifndef HS_STORE_REPEATED_H
#define HS_STORE_REPEATED_H

#include "store/store.h"

/* Notes that one of the record's runs has been repeated. A failure is only a warning. */
void hs_repeated_note(hs_store *store, const hs_record *record, const hs_run *run);
/* The run whose decision was given last: the noted one, or else the last. NULL if it has none. */
const hs_run *hs_repeated_find(hs_store *store, const hs_record *record);

#endif
