/* Where records and counters are in a backend's tree: how to load them, and the edits that write
 * them. Private to this folder. */
#ifndef HS_STORE_TREE_H
#define HS_STORE_TREE_H

#include "store/backend.h"
#include "store/record.h"

/* The two numbers that the store gives a record as it writes it: see hs_record. */
typedef struct hs_counters {
    uint64_t sequence, written;
} hs_counters;

static inline hs_counters hs_counters_max(hs_counters a, hs_counters b)
{
    return (hs_counters){HS_MAX(a.sequence, b.sequence), HS_MAX(a.written, b.written)};
}

/* Whether a name in a target's folder is that of the commits that start with two digits. */
bool hs_store_is_group(const char *name);
/* The folder of a record. hs_store_accepts_name must accept both names. */
const char *hs_store_record_path(hs_arena *arena, const char *target, const char *revision);

/* To load anything, the caller must hold the lock or have called the backend's `start_reading`. */

/* *out is NULL if there is no such record. */
bool hs_store_load(hs_record **out, hs_store *store, hs_arena *arena, const char *target,
                   const char *revision, hs_record_depth depth, hs_error *error);
/* Loads the summary of a record that has a stamp. *out is NULL if it is damaged or of a newer
 * format, since such a record must still be passed on or removed. */
bool hs_store_peek(hs_record **out, hs_store *store, hs_arena *arena, const char *target,
                   const char *revision, hs_error *error);
/* The target's revisions, sorted by name. */
bool hs_store_load_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error);
/* Those of one record, or 0 if there is none. */
bool hs_store_load_counters_of(hs_counters *out, hs_store *store, const char *target,
                               const char *revision, hs_error *error);
/* The highest that the target has given out. */
bool hs_store_load_counters(hs_counters *out, hs_store *store, const char *target, hs_error *error);

hs_edit hs_edit_record(hs_arena *arena, const hs_store *store, const hs_record *record);
hs_edit hs_edit_file(hs_arena *arena, const char *target, const char *name, hs_bytes content);
/* Appends an edit for each counter that rises. */
void hs_edit_counters(hs_edits *edits, hs_arena *arena, const char *target, hs_counters from,
                      hs_counters to);

#endif
