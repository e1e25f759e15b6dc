/* A reader of loose objects that replaces libgit2's. That one hangs on a truncated object, which a
 * power cut or a full disk can leave behind. Private to this folder. */
#ifndef HS_STORE_LOOSE_H
#define HS_STORE_LOOSE_H

#include "store/libgit.h"

/* Returns libgit2's error code. */
int hs_git_add_loose_reader(hs_repository *repository);

#endif
