/* The classes that the zygote must not preload. Private to this folder. */
#ifndef HS_COMPAT_PROFMAN_DENYLIST_H
#define HS_COMPAT_PROFMAN_DENYLIST_H

#include "compat/profman/profman.h"
#include "formats/art/index.h"

/* The names of all the job's lists, such as `a.B$C`, in MUTF-8. */
bool hs_profman_read_denylist(hs_names *out, const hs_profman *job, hs_error *error);
/* Marks each class in the first dex file that defines it. */
void hs_profman_record_denylist(hs_art_indexer *index, const hs_names *denylist);

#endif
