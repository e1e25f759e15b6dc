/* A file that a command line gives by name or as an inherited descriptor. */
#ifndef HS_BASE_HANDLE_H
#define HS_BASE_HANDLE_H

#include "base/file.h"

typedef struct hs_handle {
    const char *path; /* for a descriptor, what messages call it; NULL if no file was given */
    bool is_descriptor;
    int descriptor;
} hs_handle;

typedef HS_LIST(hs_handle) hs_handles;

/* A lock on the file itself, as ART takes it with flock. Only regular files are locked. */
typedef enum hs_locking {
    HS_UNLOCKED,
    HS_AWAIT_SHARED,
    HS_TRY_SHARED,
    HS_AWAIT_SOLE, /* these two need a name that can be written */
    HS_TRY_SOLE,
} hs_locking;

/* The lock lasts until the arena is freed. If a name is replaced during the wait, the new file is
 * locked and read. */
bool hs_handle_read(hs_file *out, hs_arena *arena, const hs_handle *handle, hs_locking locking,
                    hs_error *error);

/* Fails for a name that could not be opened for writing: its folder must exist. */
bool hs_handle_check_output(hs_arena *arena, const hs_handle *handle, hs_error *error);
/* A name is replaced as by hs_output_write. A descriptor cannot be, so its file is grown before it
 * is overwritten, and a full disk leaves it as it was. */
bool hs_handle_write(const hs_handle *handle, hs_bytes content, hs_error *error);
/* Writes to a descriptor where it stands. */
bool hs_handle_append(const hs_handle *handle, hs_bytes content, hs_error *error);

/* The name, or the path that the descriptor was opened by. NULL if the system does not tell. */
const char *hs_handle_target(hs_arena *arena, const hs_handle *handle);

#endif
