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
    /* The blobs that are being made beside the job, as a linked list. */
    struct hs_new_object *expected;
} hs_libgit2;

static inline git_odb *hs_libgit2_own_objects(const hs_libgit2 *handles)
{
    return handles->own_objects ? handles->own_objects : handles->objects;
}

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
