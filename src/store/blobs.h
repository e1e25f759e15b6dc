/* Writing a record's files as git objects. Private to this folder. */
#ifndef HS_STORE_BLOBS_H
#define HS_STORE_BLOBS_H

#include "store/libgit.h"

/* Writes each content and sets its id. The objects are synced to disk, but no ref leads to them
 * yet. */
bool hs_blobs_write(git_oid *out, const hs_repository *repository, const hs_bytes *contents,
                    size_t count, hs_error *error);

#endif
