/* Records by target and revision, under a git ref or in a folder. Failures are HS_IO unless a
 * comment says otherwise. Results belong to the arena that the store was opened with. */
#ifndef HS_STORE_STORE_H
#define HS_STORE_STORE_H

#include "store/name.h"
#include "store/record.h"
#include "store/repository.h"

#define HS_STORE_REF "refs/hotset/store"

typedef struct hs_store hs_store;

/* Opening writes nothing: a store that is not there yet is empty. */
bool hs_store_open_git(hs_store **out, hs_arena *arena, hs_repository *repository, hs_error *error);
bool hs_store_open_folder(hs_store **out, hs_arena *arena, const char *folder, hs_error *error);

/* Both are sorted. */
bool hs_store_list_targets(hs_strings *out, hs_store *store, hs_error *error);
bool hs_store_list_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error);

/* *out is NULL if there is no such record. */
bool hs_store_read(hs_record **out, hs_store *store, const char *target, const char *revision,
                   hs_record_depth depth, hs_error *error);
/* The same, but into the caller's arena, so that many records can be read in little memory. */
bool hs_store_read_into(hs_record **out, hs_arena *arena, hs_store *store, const char *target,
                        const char *revision, hs_record_depth depth, hs_error *error);
/* The notes of all the target's runs. */
struct hs_lineage;
bool hs_store_read_lineage(struct hs_lineage *out, hs_store *store, const char *target,
                           hs_error *error);
/* The `most` revisions that were written last, in whichever clone, the latest first. */
bool hs_store_list_latest(hs_strings *out, hs_store *store, const char *target, size_t most,
                          hs_error *error);

/* Waits for other writers; later reads see what they wrote. The lock is held until hs_store_unlock,
 * or until the arena is freed. Another hs_store for the same place waits for it too, even in this
 * process. */
bool hs_store_lock(hs_store *store, hs_error *error);
/* Whether a read has found an interrupted write. Taking the lock finishes that write. */
bool hs_store_is_untidy(const hs_store *store);
/* Like hs_store_lock, but only for reading, so it needs no write permission. */
bool hs_store_hold_still(hs_store *store, hs_error *error);
void hs_store_unlock(hs_store *store);
/* A hint that a record will be written with this new outline or change list, which lets the store
 * hash and deflate it meanwhile. It must belong to the store's arena, or to a child of that. */
void hs_store_expect(hs_store *store, hs_bytes content);
/* The same for its reference. Returns the record's `encoded_reference`, which may be empty. */
hs_bytes hs_store_expect_reference(hs_store *store, const hs_profile *reference);
/* Needs the lock. Adds or replaces the records atomically, and sets their `sequence` and `written`.
 */
bool hs_store_write(hs_store *store, hs_record *const *records, size_t count, hs_error *error);

typedef struct hs_removal {
    const char *target;
    hs_strings revisions; /* as listed, each once */
    bool is_named;        /* a user named them, so they go even where something needs them */
} hs_removal;

/* Needs the lock. Removes the records atomically, and notes the removals for sync. */
bool hs_store_remove(hs_store *store, const hs_removal *removals, size_t count, hs_error *error);

#endif
