/* A reader of loose objects that replaces libgit2's. That one hangs on a truncated object, which a
 * power cut or a full disk can leave behind. Private to this folder. */
#ifndef HS_STORE_GIT_LIBGIT2_LOOSE_H
#define HS_STORE_GIT_LIBGIT2_LOOSE_H

#include "store/git/libgit2/handles.h"

/* Returns libgit2's error code. */
int hs_libgit2_add_loose_reader(git_odb *objects, hs_arena *arena, const char *folder);
/* A sound loose object's content, without the two copies that asking libgit2 would take. */
bool hs_libgit2_read_loose(hs_bytes *out, hs_arena *arena, const char *folder, const char *id);

#endif
