/* The rule for the names of targets and revisions, which become paths in the store. */
#ifndef HS_STORE_NAME_H
#define HS_STORE_NAME_H

#include <stdbool.h>

#include "base/arena.h"

/* Whether the name matches [A-Za-z0-9][A-Za-z0-9._-]* and is not too long. */
bool hs_store_accepts_name(const char *name);
/* Whether Windows refuses this as a file's name, or takes it for another. */
bool hs_store_name_is_reserved(hs_arena *arena, const char *name);
/* With its ASCII letters in lower case. */
const char *hs_store_fold_name(hs_arena *arena, const char *name);

/* `_NAME_HASH`, which is not reserved, and differs from any other name in more than case. */
const char *hs_store_escape_name(hs_arena *arena, const char *name);
/* The reverse. What is not an escaped name is returned as it is. */
const char *hs_store_unescape_name(hs_arena *arena, const char *escaped);

#endif
