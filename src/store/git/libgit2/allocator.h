/* An allocator for libgit2 that ends the process when memory runs out. If an allocation fails,
 * libgit2 crashes or reports a commit as missing, and a run would then start from the wrong record.
 * Private to this folder. */
#ifndef HS_STORE_GIT_LIBGIT2_ALLOCATOR_H
#define HS_STORE_GIT_LIBGIT2_ALLOCATOR_H

/* Call it before libgit2 starts. Returns libgit2's error code. */
int hs_libgit2_set_allocator(void);

#endif
