/* The hidden file in which an output waits to be published. A sweep spares it only while its writer
 * holds it open, and so locked. Private to this folder. */
#ifndef HS_BASE_HIDDEN_H
#define HS_BASE_HIDDEN_H

#include "base/os/os.h"
#include "base/text.h"

typedef struct hs_hidden {
    const char *path; /* NULL if there is no file */
    hs_os_file file;  /* HS_OS_NO_FILE once it is closed */
} hs_hidden;

/* Makes an empty one, open for writing. No name is used twice, so the path leads to this file or to
 * none. After a failure, errno says why. */
bool hs_hidden_create(hs_hidden *out, hs_arena *arena, const char *folder);
/* Ends the lock. The file stays. */
void hs_hidden_close(hs_hidden *hidden);
/* Removes those that are not locked, as far as it can. */
void hs_hidden_sweep(const char *folder);

#endif
