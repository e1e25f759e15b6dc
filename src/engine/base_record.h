/* Finding the base: the record that a job starts from. */
#ifndef HS_ENGINE_BASE_RECORD_H
#define HS_ENGINE_BASE_RECORD_H

#include "engine/target.h"

typedef HS_LIST(hs_record *) hs_records;

/* The record that --base names, or else the nearest ones united. *out is NULL if there is none,
 * which --require-base makes a failure. */
bool hs_base_find(hs_record **out, const hs_target *target, hs_error *error);
/* The same records, not yet united. */
bool hs_base_find_all(hs_records *out, const hs_target *target, hs_error *error);

#endif
