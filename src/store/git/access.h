/* The few operations on a repository's objects and refs. Each goes through libgit2, or through the
 * git program where libgit2 cannot do it or would see the repository otherwise. Nothing here uses
 * the network. Ids are in full, as lowercase hexadecimal. Private to the store. */
#ifndef HS_STORE_GIT_ACCESS_H
#define HS_STORE_GIT_ACCESS_H

#include "base/text.h"

/* A folder of objects inside the repository's own, which git does not look at. Reads find objects
 * in it too. Its info/alternates leads back to the repository's own objects. */
#define HS_GIT_HISTORY_FOLDER "hotset-history"

/* The limit for a commit, a tag or one tree. */
#define HS_GIT_MAX_COMMIT_BYTES ((size_t)64 << 20)

enum { HS_GIT_SHA1_DIGITS = 40, HS_GIT_SHA256_DIGITS = 64 };

/* Other folders see this as an opaque type, through store/repository.h. */
typedef struct hs_repository hs_repository;
struct hs_repository {
    hs_arena *arena;
    const char *folder;  /* where the search began */
    const char *common;  /* the git folder that all work trees share */
    const char *objects; /* the folder of objects */
    const char *grafts;  /* the path of the file of grafts, which is usually not there */
    size_t id_digits;    /* those of SHA-1 or SHA-256 */
    bool is_shallow;
    bool is_partial;        /* it was cloned with a filter, so trees or blobs may be missing */
    struct hs_git_way *way; /* how it is reached */
    struct hs_graph *graph; /* the commits that have been read; NULL until the first */
};

typedef enum hs_git_type {
    HS_GIT_MISSING,
    HS_GIT_COMMIT,
    HS_GIT_TREE,
    HS_GIT_BLOB,
    HS_GIT_TAG,
} hs_git_type;

typedef struct hs_git_object {
    hs_git_type type;
    uint64_t size;
    hs_bytes bytes; /* data is NULL if it is missing or over `most_bytes` */
} hs_git_object;

/* As git spells it, such as "commit". The other gives HS_GIT_MISSING for an unknown name. */
const char *hs_git_type_name(hs_git_type type);
hs_git_type hs_git_type_named(hs_text name);
/* Whether it is spelled as a full id of this repository's kind. */
bool hs_git_is_id(const hs_repository *repository, hs_text text);

/* Reads into `arena`. A replaced object gives its replacement, as in git. An object that is not
 * here is no failure, even where a partial clone could fetch it. */
bool hs_git_read(hs_git_object *out, hs_arena *arena, hs_repository *repository, const char *id,
                 size_t most_bytes, hs_error *error);
/* Writes an object and syncs it to disk. *out is its id. */
bool hs_git_write(const char **out, hs_arena *arena, hs_repository *repository, hs_git_type type,
                  hs_bytes content, hs_error *error);
/* Follows tags from the object `id`. *out is the id of the first object that is no tag, and *type
 * is its type, which may be HS_GIT_MISSING. */
bool hs_git_peel(const char **out, hs_git_type *type, hs_repository *repository, const char *id,
                 hs_error *error);
/* The object that a revision names. If it names none, the error is HS_BAD_INPUT. */
bool hs_git_resolve(const char **out, hs_repository *repository, const char *revision,
                    hs_error *error);
/* Call it after another program has added objects, or has made the history folder. */
void hs_git_notice_objects(hs_repository *repository);
/* Removes the history folder, as far as it can. */
void hs_git_remove_history(hs_repository *repository);

/* *out is NULL if there is no such ref. Its object is not read. */
bool hs_git_read_ref(const char **out, hs_repository *repository, const char *name,
                     hs_error *error);
/* Moves the ref to `id` if it is still at `expected`, which is NULL for a ref that is not there.
 * Otherwise it sets *is_outdated. */
bool hs_git_swap_ref(bool *is_outdated, hs_repository *repository, const char *name,
                     const char *expected, const char *id, hs_error *error);
/* A missing ref is fine. */
bool hs_git_delete_ref(hs_repository *repository, const char *name, hs_error *error);

typedef struct hs_git_ref {
    const char *name; /* in full */
    const char *commit;
} hs_git_ref;
typedef HS_LIST(hs_git_ref) hs_git_refs;

/* Appends the refs that lead to a commit, through tags and symbolic refs, and whose names match the
 * pattern: a full name, or a folder that ends in a slash. Leaves out a symbolic ref whose target is
 * gone. A ref whose object cannot be read is a failure. Lists belong to the repository's arena. */
bool hs_git_list_refs(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                      hs_error *error);
/* Appends the commit of each work tree that is on no branch, under the name HEAD. */
bool hs_git_list_detached_heads(hs_git_refs *out, hs_repository *repository, hs_error *error);
/* The ref that HEAD is on, in full. *out is NULL if HEAD is detached. */
bool hs_git_find_branch(const char **out, hs_repository *repository, hs_error *error);

typedef struct hs_git_move {
    const char *commit;  /* where HEAD went */
    const char *message; /* such as "commit (amend): Add a cart" */
} hs_git_move;
typedef HS_LIST(hs_git_move) hs_git_moves;

/* The `most` latest entries of HEAD's reflog, the latest first. None if it has no reflog. */
bool hs_git_list_moves(hs_git_moves *out, hs_repository *repository, size_t most, hs_error *error);

#endif
