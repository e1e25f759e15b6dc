/* The rule for the names of targets and revisions, which become paths in the store. */
#ifndef HS_STORE_NAME_H
#define HS_STORE_NAME_H

#include <stdbool.h>

/* Whether the name matches [A-Za-z0-9][A-Za-z0-9._-]* and is not too long. */
bool hs_store_accepts_name(const char *name);

#endif
