/* Advisory locks that end with their process, so that a kill leaves nothing to clean up. */
#ifndef HS_BASE_LOCK_H
#define HS_BASE_LOCK_H

#include "base/error.h"
#include "base/os/os.h"

typedef struct hs_lock {
    bool is_held;
    hs_os_file file;
} hs_lock;

/* Waits for sole use of the lock file at `path`, which is made if need be. Whoever may write to
 * its folder can use a new one, whatever the umask. */
bool hs_lock_for_writing(hs_lock *out, const char *path, hs_error *error);
/* Waits until no writer holds it. Where there is no such file no writer has come: takes nothing. */
bool hs_lock_for_reading(hs_lock *out, const char *path, hs_error *error);
void hs_lock_release(hs_lock *lock);

#endif
