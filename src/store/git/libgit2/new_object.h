/* Loose objects that hotset writes itself, in a repository that libgit2 has open. An object's
 * content must last as long as its arena, with which it is given up unless it has been published.
 */
#ifndef HS_STORE_GIT_LIBGIT2_NEW_OBJECT_H
#define HS_STORE_GIT_LIBGIT2_NEW_OBJECT_H

#include "store/git/way.h"

typedef struct hs_new_object hs_new_object;

/* Starts to hash a blob of this very memory beside the job, and to write it too if it is likely to
 * be new. False if it is too small for that. */
bool hs_new_object_expect(hs_arena *arena, hs_repository *repository, hs_bytes content,
                          bool is_likely_new);
/* Gives the object's id, and starts to write it under a name that git does not read. NULL leaves it
 * to libgit2: to make one that is there already young again, which keeps it from `git gc`, or to
 * say why it cannot be hashed. */
hs_new_object *hs_new_object_make(const char **id, hs_arena *arena, hs_repository *repository,
                                  hs_git_type type, hs_bytes content);
/* Gives it its name, once it is written and synced. Returns its folder, which is still to be
 * synced. NULL is a failure, which also leaves it to libgit2. */
const char *hs_new_object_publish(hs_new_object *object);

#endif
