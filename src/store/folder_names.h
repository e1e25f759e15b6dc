/* Where a folder store keeps each target and named revision. A name has a folder of its own
 * spelling, unless Windows reserves it or a sibling differs from it only in case. Then the folder
 * has the escaped name. The rule is the same on every system.
 *
 * A name is looked up in the listing of its parent, because opening `Release` may open `release`.
 * A `path` here is one of the store's tree, and a `place` is the path on disk, below the root. */
#ifndef HS_STORE_FOLDER_NAMES_H
#define HS_STORE_FOLDER_NAMES_H

#include "base/names.h"
#include "store/journal.h"

typedef struct hs_folder_names {
    const char *root;          /* this and `journal` are the only fields to set at first */
    const hs_journal *journal; /* through which the folder is seen */
    hs_arena *arena;           /* of the listings; NULL while there are none */
    hs_names parents;          /* the places that were listed */
    HS_LIST(struct hs_folder_listing *) listings; /* by the number in `parents` */
    uint64_t reading;                             /* counts hs_folder_names_start_reading */
} hs_folder_names;

/* Call this with each reader's lock, since others may have written before it. */
void hs_folder_names_start_reading(hs_folder_names *names);
/* Frees the listings. Call this with the writer's lock, and after each write. */
void hs_folder_names_forget(hs_folder_names *names);

/* *place is NULL if the path's target or named revision has no folder. */
bool hs_folder_names_find(const char **place, hs_folder_names *names, hs_arena *arena,
                          const char *path, hs_error *error);
/* The same, but chooses a folder for a new name. Later calls take that folder to be there. */
bool hs_folder_names_choose(const char **place, hs_folder_names *names, hs_arena *arena,
                            const char *path, hs_error *error);
/* What is in the folder at `path`, under the names that the store knows. */
bool hs_folder_names_list(hs_strings *out, hs_folder_names *names, hs_arena *arena,
                          const char *path, hs_error *error);

#endif
