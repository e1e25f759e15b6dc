/* Printing the name of a git remote. */
#ifndef HS_STORE_REMOTE_NAME_H
#define HS_STORE_REMOTE_NAME_H

#include "base/text.h"

/* The remote as it may be printed: without the user and password of a URL. */
const char *hs_remote_show(hs_arena *arena, const char *remote);

#endif
