/* The store under a git ref. git.c reads it, and git_write.c writes it. Private to this folder. */
#ifndef HS_STORE_GIT_H
#define HS_STORE_GIT_H

#include "base/lock.h"
#include "store/backend.h"
#include "store/libgit.h"

typedef struct hs_git_store {
    hs_store store; /* its name is the ref */
    hs_repository *repository;
    const char *lock_path;
    hs_lock lock;
    bool keeps_history;        /* even through a removal */
    git_commit *tip;           /* NULL while there is no such ref */
    hs_names paths;            /* of the trees looked up below `tip` */
    HS_LIST(git_tree *) trees; /* by the number of their path; NULL for a missing one */
} hs_git_store;

/* `lock_name` is that of a file in the repository's common folder. */
hs_git_store *hs_git_store_new(hs_arena *arena, hs_repository *repository, const char *ref,
                               const char *lock_name);
/* Looks at where the ref is now. */
bool hs_git_store_refresh(hs_git_store *self, hs_error *error);
/* In both, *out is NULL if nothing is at `path`, and lasts until the next refresh. Anything there
 * that is of another type is damage. */
bool hs_git_store_find_id(const git_oid **out, hs_git_store *self, hs_text path, git_object_t type,
                          hs_error *error);
bool hs_git_store_find_tree(const git_tree **out, hs_git_store *self, hs_text path,
                            hs_error *error);

/* Moves the ref from `tip` to `commit`, unless it has left `tip`; then refreshes. */
bool hs_git_store_move(bool *is_outdated, hs_git_store *self, const git_oid *commit,
                       hs_error *error);
bool hs_git_store_apply(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                        hs_error *error);

#endif
