/* The change list of a run, from what its merge has counted. */
#ifndef HS_COMMANDS_UPDATE_CHANGES_H
#define HS_COMMANDS_UPDATE_CHANGES_H

#include "engine/reference.h"
#include "profile/merge.h"
#include "store/change_list.h"

/* Gives it as text. `losses` has the causes of the entries that are stale, under their current
 * names. */
hs_bytes hs_list_changes(hs_arena *arena, const hs_reference *before, const hs_merge *merge,
                         const hs_profile *losses, bool compiles);

#endif
