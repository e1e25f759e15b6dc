/* Reads the store's files from the commit that a git ref points to. Private to this folder. */
#ifndef HS_STORE_GIT_READ_H
#define HS_STORE_GIT_READ_H

#include "base/lock.h"
#include "base/names.h"
#include "store/backend.h"
#include "store/libgit.h"

typedef struct hs_git_store {
    hs_store store; /* its name is the ref */
    hs_repository *repository;
    const char *lock_path;
    hs_lock lock;
    bool keeps_history;        /* if set, a removal does not start a new history */
    git_commit *tip;           /* NULL while there is no such ref */
    hs_names paths;            /* the paths of the trees that have been looked up in `tip` */
    HS_LIST(git_tree *) trees; /* by the number of their path; NULL for a missing one */
} hs_git_store;

/* Reads which commit the ref points to now. */
bool hs_git_store_refresh(hs_git_store *self, hs_error *error);
/* Frees the tip and the cached trees. */
void hs_git_store_forget_tip(hs_git_store *self);

/* In both functions, *out is NULL if nothing is at `path`, and is valid until the next refresh. An
 * object of another type at `path` is an error. */
bool hs_git_store_find_id(const git_oid **out, hs_git_store *self, hs_text path, git_object_t type,
                          hs_error *error);
bool hs_git_store_find_tree(const git_tree **out, hs_git_store *self, hs_text path,
                            hs_error *error);

/* These implement hs_backend's `list`, `read` and `stamp`. */
bool hs_git_store_list(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error);
bool hs_git_store_read(hs_file *out, hs_store *store, hs_arena *arena, const char *path,
                       hs_error *error);
bool hs_git_store_stamp(const char **out, hs_store *store, hs_arena *arena, const char *path,
                        hs_error *error);

#endif
