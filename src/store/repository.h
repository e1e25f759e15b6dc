/* The git repository around the working folder. Its index and work tree are never written. */
#ifndef HS_STORE_REPOSITORY_H
#define HS_STORE_REPOSITORY_H

#include "base/text.h"

typedef struct hs_repository hs_repository;

/* Looks in `folder` and above it, as git does. *out is NULL if there is no repository. One that
 * cannot be opened is HS_IO, with a hint. It is closed when the arena is freed. */
bool hs_repository_find(hs_repository **out, hs_arena *arena, const char *folder, hs_error *error);

/* Gives the full id of the commit that a revision such as HEAD or a tag names. If it names none,
 * the error is HS_BAD_INPUT, with a hint for an unborn branch or a shallow clone. Damage is
 * HS_IO. */
bool hs_repository_resolve(const char **out, hs_repository *repository, const char *revision,
                           hs_error *error);
/* Whether HEAD is a branch that has no commit yet. */
bool hs_repository_is_unborn(hs_repository *repository);
bool hs_repository_is_shallow(const hs_repository *repository);
/* The first line of a commit's message; empty if the commit is not here. */
const char *hs_repository_subject(hs_repository *repository, const char *commit);
/* The name of a tag of the commit, here or as the last sync saw the remote. NULL for none. */
const char *hs_repository_find_tag(hs_repository *repository, const char *commit);
/* Whether it is spelled as a full commit id, of SHA-1 or SHA-256. */
bool hs_repository_is_id(const char *name);

#endif
