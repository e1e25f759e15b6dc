/* Opening a target's store, and resolving the revision that a job is for. */
#ifndef HS_ENGINE_TARGET_H
#define HS_ENGINE_TARGET_H

#include "engine/settings.h"
#include "store/store.h"

typedef struct hs_open_store {
    const char *key; /* "git", or the resolved folder */
    hs_store *store;
} hs_open_store;

/* The stores of one run. Its targets share them, so that each is opened and locked once. */
typedef struct hs_stores {
    hs_arena *arena; /* the only field to set at first */
    hs_repository *repository;
    HS_LIST(hs_open_store) all;
} hs_stores;

/* A target with its store open. */
typedef struct hs_target {
    hs_arena *arena;
    const hs_settings *settings;
    hs_store *store;           /* NULL for none */
    hs_repository *repository; /* NULL unless `revision` is one of its commits */
    const char *revision;      /* may be NULL with no store */
} hs_target;

/* Opens the store, and resolves the revision. */
bool hs_target_open(hs_target *out, hs_stores *stores, const hs_settings *settings,
                    hs_error *error);
/* The same for a job that records nothing. It needs no revision where --base names the record, or
 * before a repository's first commit; `revision` is then NULL. */
bool hs_target_open_to_read(hs_target *out, hs_stores *stores, const hs_settings *settings,
                            hs_error *error);
/* Only opens the store. `repository` is then the one that the job runs in, if any. */
bool hs_target_open_store(hs_target *out, hs_stores *stores, const hs_settings *settings,
                          hs_error *error);

/* Opens the stores of all the targets. It is HS_USAGE if they have none. */
bool hs_stores_open(hs_stores *stores, const hs_settings_list *targets, hs_error *error);
/* Puts the stores in the order in which every process locks them, so that none deadlocks. */
void hs_stores_sort(hs_stores *stores);
void hs_stores_unlock(const hs_stores *stores);

#endif
