/* Reads the store's files from the commit that a git ref points to. Private to the store. */
#ifndef HS_STORE_GIT_READ_H
#define HS_STORE_GIT_READ_H

#include "base/lock.h"
#include "base/names.h"
#include "store/backend.h"
#include "store/git/access.h"
#include "store/git/tree_object.h"

typedef struct hs_git_store {
    hs_store store; /* its name is the ref */
    hs_repository *repository;
    const char *lock_path;
    hs_lock lock;
    bool keeps_history; /* if set, a removal does not start a new history */
    const char *tip;    /* the commit; NULL while there is no such ref */

    /* What has been read of `tip`, in an arena of its own. */
    hs_arena *cache;
    const char *root;              /* its tree */
    hs_names paths;                /* of the folders that have been looked up */
    HS_LIST(hs_git_entries) trees; /* by the number of their path */
} hs_git_store;

/* Reads which commit the ref points to now. */
bool hs_git_store_refresh(hs_git_store *self, hs_error *error);
/* Later reads see that commit, which may be NULL. Frees the cache. */
void hs_git_store_set_tip(hs_git_store *self, const char *commit);

/* In both functions, *out is empty if nothing is at `path`, and is valid until the next refresh. An
 * object of another type at `path` is an error. Entries are in the plain order of their names. */
bool hs_git_store_find_id(const char **out, hs_git_store *self, hs_text path, hs_git_type type,
                          hs_error *error);
bool hs_git_store_find_tree(hs_git_entries *out, hs_git_store *self, hs_text path, hs_error *error);

/* These implement hs_backend's `list`, `read` and `stamp`. */
bool hs_git_store_list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error);
bool hs_git_store_read(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error);
bool hs_git_store_stamp(const char **out, hs_store *store, hs_arena *arena, const char *path,
                        hs_error *error);

#endif
