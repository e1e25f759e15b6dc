/* Where records and counters are in a backend's tree: how to load them, and the edits that write
 * them. Private to this folder. */
#ifndef HS_STORE_TREE_H
#define HS_STORE_TREE_H

#include "store/backend.h"
#include "store/record.h"

/* The folder of a record. hs_store_accepts_name must accept both names. */
const char *hs_store_record_path(hs_arena *arena, const char *target, const char *revision);

/* To load anything, the caller must hold the lock or have called the backend's `start_reading`. */

/* *out is NULL if there is no such record. */
bool hs_store_load(hs_record **out, hs_store *store, hs_arena *arena, const char *target,
                   const char *revision, hs_record_depth depth, hs_error *error);
/* The target's revisions, sorted by name. */
bool hs_store_load_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error);
/* The target's revisions, the latest first, and the sequence number of the latest. */
bool hs_store_load_latest(hs_strings *out, uint64_t *highest, hs_store *store, const char *target,
                          hs_error *error);
/* The highest sequence number that the target has given out. */
bool hs_store_load_counter(uint64_t *out, hs_store *store, const char *target, hs_error *error);

hs_edit hs_edit_record(hs_arena *arena, const hs_record *record);
hs_edit hs_edit_file(hs_arena *arena, const char *target, const char *name, hs_bytes content);
hs_edit hs_edit_counter(hs_arena *arena, const char *target, uint64_t counter);

#endif
