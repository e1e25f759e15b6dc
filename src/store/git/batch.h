/* Writing the objects of a commit together, which waits less for the disk than one by one. */
#ifndef HS_STORE_GIT_BATCH_H
#define HS_STORE_GIT_BATCH_H

#include "store/git/access.h"

/* Set only the first two fields at first. The objects' contents must last as long as the arena. */
typedef struct hs_git_batch {
    hs_arena *arena;
    hs_repository *repository;
    HS_LIST(struct hs_git_waiting) waiting;
} hs_git_batch;

/* A hint that a batch will get this very memory as a blob, and that it is likely to be new. */
void hs_git_expect_blob(hs_arena *arena, hs_repository *repository, hs_bytes content);
/* *out is the object's id. It may not be there to read until the batch is finished. */
bool hs_git_batch_add(const char **out, hs_git_batch *batch, hs_git_type type, hs_bytes content,
                      hs_error *error);
/* The same for `count` blobs, which is faster for large ones. */
bool hs_git_batch_add_blobs(const char **out, hs_git_batch *batch, const hs_bytes *contents,
                            size_t count, hs_error *error);
/* After it, all are as if hs_git_write had written them. */
bool hs_git_batch_finish(hs_git_batch *batch, hs_error *error);

#endif
