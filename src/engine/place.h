/* Where a target's records are, which revision a job is for, and the record that it starts from. */
#ifndef HS_ENGINE_PLACE_H
#define HS_ENGINE_PLACE_H

#include "engine/settings.h"
#include "store/store.h"

typedef struct hs_open_store {
    const char *key; /* "git", or the resolved folder */
    hs_store *store;
} hs_open_store;

/* What the targets of one run share, so that each store is opened and locked once. */
typedef struct hs_places {
    hs_arena *arena; /* the only field to set at first */
    hs_repository *repository;
    HS_LIST(hs_open_store) stores;
} hs_places;

typedef struct hs_place {
    hs_arena *arena;
    const hs_settings *settings;
    hs_store *store;           /* NULL for none */
    hs_repository *repository; /* NULL unless `revision` is one of its commits */
    const char *revision;      /* may be NULL with no store */
} hs_place;

/* Opens the store alone. `repository` is then the one around, if there is one. */
bool hs_place_open_store(hs_place *out, hs_places *places, const hs_settings *settings,
                         hs_error *error);
/* Opens the store, and resolves the revision. */
bool hs_place_open(hs_place *out, hs_places *places, const hs_settings *settings, hs_error *error);
/* The same for a job that records nothing. It needs no revision where --base names the record, or
 * before a repository's first commit; `revision` is then NULL. */
bool hs_place_open_to_read(hs_place *out, hs_places *places, const hs_settings *settings,
                           hs_error *error);

/* Puts the stores in the order in which every process locks them, so that none waits for ever. */
void hs_places_sort(hs_places *places);
void hs_places_unlock(const hs_places *places);

typedef HS_LIST(hs_record *) hs_records;

/* The record that --base names, or else the nearest ones united. *out is NULL if there is none,
 * which --require-base makes a failure. */
bool hs_place_find_base(hs_record **out, const hs_place *place, hs_error *error);
/* The same records, not yet united. */
bool hs_place_find_bases(hs_records *out, const hs_place *place, hs_error *error);

/* A commit id's first digits; any other revision as it is. */
const char *hs_revision_shorten(hs_arena *arena, const char *revision);
/* Whether `name` is enough of the first digits of a commit id to stand for it. */
bool hs_revision_is_short_for(const char *name, const char *revision);

#endif
