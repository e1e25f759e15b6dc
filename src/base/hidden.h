/* The hidden file in which an output waits to be published. Its writer holds a lock on it, so one
 * with no lock is what a killed run has left. Private to this folder. */
#ifndef HS_BASE_HIDDEN_H
#define HS_BASE_HIDDEN_H

#include "base/text.h"

typedef struct hs_hidden {
    const char *path; /* NULL if there is no file */
    int descriptor;
} hs_hidden;

/* Makes an empty one, open for writing. After a failure, errno says why. */
bool hs_hidden_create(hs_hidden *out, hs_arena *arena, const char *folder);
/* Ends the lock, after a rename or to give the file up. */
void hs_hidden_close(hs_hidden *hidden);
/* Removes those that have no writer, as far as it can. */
void hs_hidden_sweep(const char *folder);

#endif
