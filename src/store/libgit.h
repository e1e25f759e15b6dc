/* An open repository's libgit2 handles, and helpers for ids and errors. Private to this folder. */
#ifndef HS_STORE_LIBGIT_H
#define HS_STORE_LIBGIT_H

#include <lazy/git2.h>

#include "base/text.h"

/* Other folders see this as an opaque type, through repository.h. */
typedef struct hs_repository {
    hs_arena *arena;
    git_repository *git;
    git_odb *objects;
    const char *folder; /* where the search began */
    const char *common; /* the git folder that all work trees share */
    bool is_shallow;
} hs_repository;

/* What libgit2 says of its last failure. */
const char *hs_git_cause(void);
/* Fails with HS_IO: "cannot VERB WHAT", and that cause. */
#define hs_git_fail(error, verb, what)                                                             \
    hs_fail(error, HS_IO, "cannot %s %s: %s", verb, what, hs_git_cause())

/* False unless `name` is a full id of this repository's kind. */
bool hs_git_parse_id(git_oid *out, const char *name);
const char *hs_git_spell_id(hs_arena *arena, const git_oid *id);

#endif
