/* Short forms of a revision, which is a commit id or any other name. */
#ifndef HS_STORE_REVISION_H
#define HS_STORE_REVISION_H

#include "base/text.h"

/* For messages: a commit id's first digits, and any other revision as it is. */
const char *hs_revision_shorten(hs_arena *arena, const char *revision);
/* Whether `name` is enough of the first digits of a commit id to stand for it. */
bool hs_revision_is_short_for(const char *name, const char *revision);
/* For an entry's origin, where a commit id is cut short to keep records small. */
hs_text hs_revision_for_origin(const char *revision);

#endif
