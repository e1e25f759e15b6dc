/* An open repository's libgit2 handles, and helpers for ids and errors. Private to this folder. */
#ifndef HS_STORE_GIT_LIBGIT2_HANDLES_H
#define HS_STORE_GIT_LIBGIT2_HANDLES_H

#include <git2.h>

#include "store/git/tree_object.h"
#include "store/git/way.h"

typedef struct hs_libgit2 {
    git_repository *git;
    git_odb *objects;
    git_odb *own_objects; /* without the history folder; NULL until `objects` has that */
    struct hs_large_blob *large_blobs; /* those that have been started, as a linked list */
} hs_libgit2;

/* What libgit2 says of its last failure. */
static inline const char *hs_libgit2_cause(void)
{
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "no cause given";
}

/* Fails with HS_IO: "cannot VERB WHAT", and that cause. */
#define hs_libgit2_fail(error, verb, what)                                                         \
    hs_fail(error, HS_IO, "cannot %s %s: %s", verb, what, hs_libgit2_cause())

static inline const char *hs_libgit2_spell_id(hs_arena *arena, const git_oid *id)
{
    return hs_git_spell_id(arena, (hs_bytes){(const char *)id->id, HS_GIT_SHA1_DIGITS / 2});
}

#endif
