/* Records by target and revision, under a git ref or in a folder. Failures are HS_IO unless said.
 * What a store returns belongs to the arena that it was opened with. */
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
/* The same into an arena of the caller's, to pass over many records in little memory. */
bool hs_store_read_into(hs_record **out, hs_arena *arena, hs_store *store, const char *target,
                        const char *revision, hs_record_depth depth, hs_error *error);
/* The revision with the highest sequence number, ties by name. NULL if there are no records. */
bool hs_store_find_latest(const char **out, hs_store *store, const char *target, hs_error *error);

/* The `most` latest revisions, the latest first. */
bool hs_store_list_latest(hs_strings *out, hs_store *store, const char *target, size_t most,
                          hs_error *error);

/* Waits for other writers, and from then on shows what they wrote. The lock ends with
 * hs_store_unlock or with the arena. A second hs_store of the same place would wait for it too. */
bool hs_store_lock(hs_store *store, hs_error *error);
/* Whether reading has come upon a stopped writer's work, which taking the lock finishes. */
bool hs_store_is_untidy(const hs_store *store);
/* As hs_store_lock, for a store that is only read: it needs no right to write. */
bool hs_store_hold_still(hs_store *store, hs_error *error);
void hs_store_unlock(hs_store *store);
/* Under the lock: adds or replaces the records, all of them or none, and sets their sequence. */
bool hs_store_write(hs_store *store, hs_record *const *records, size_t count, hs_error *error);

typedef struct hs_removal {
    const char *target;
    hs_strings revisions; /* as listed, each once */
} hs_removal;

/* Under the lock: removes the records, all of them or none, and notes that for sync. */
bool hs_store_remove(hs_store *store, const hs_removal *removals, size_t count, hs_error *error);

#endif
