/* A remote's refs as `git ls-remote` lists them. Sync keeps those that a pipeline's clone lacks:
 * the trunks and the tags. Private to the store. */
#ifndef HS_STORE_HISTORY_REMOTE_REFS_H
#define HS_STORE_HISTORY_REMOTE_REFS_H

#include "store/git/access.h"

typedef struct hs_remote_ref {
    hs_text name;
    hs_text id;     /* what the ref names */
    hs_text commit; /* the same, or what an annotated tag leads to */
} hs_remote_ref;

/* Takes the next ref off a listing. False at its end. */
bool hs_remote_refs_next(hs_remote_ref *out, hs_text *listing);
const char *hs_remote_refs_path(hs_repository *repository);
/* The listing that the last sync kept; empty for none. */
hs_text hs_remote_refs_read(hs_repository *repository);

#endif
