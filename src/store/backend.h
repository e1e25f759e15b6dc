/* The interface to the place that keeps a store: a tree of files that changes atomically. Paths use
 * slashes, and "" is the root. Private to this folder. */
#ifndef HS_STORE_BACKEND_H
#define HS_STORE_BACKEND_H

#include "base/file.h"
#include "base/hash.h"
#include "base/limits.h"

#define HS_MAX_STORE_FILE_BYTES (1024 * HS_MIB)

typedef struct hs_store hs_store;

typedef enum hs_edit_kind {
    HS_EDIT_FILE,   /* writes contents[0] */
    HS_EDIT_FOLDER, /* replaces what is there with a folder of `count` files */
    HS_EDIT_COPY,   /* replaces it with the folder at the same path in `source` */
    HS_EDIT_REMOVE,
} hs_edit_kind;

typedef struct hs_edit {
    hs_edit_kind kind;
    const char *path;
    size_t count;
    const char *const *names;
    const hs_bytes *contents;
    hs_store *source; /* has the same backend, and for git the same repository */
} hs_edit;

/* No two edits have the same path, and no path is inside another. */
typedef HS_LIST(hs_edit) hs_edits;

typedef struct hs_backend {
    /* Both `start_reading` and `lock` hold until `unlock`, which is also called after they fail. In
     * between, all reads see one state of the tree, unless `was_disturbed` returns true.
     * `was_disturbed` may be NULL. */
    bool (*start_reading)(hs_store *store, hs_error *error);
    bool (*was_disturbed)(hs_store *store);
    bool (*lock)(hs_store *store, hs_error *error);
    void (*unlock)(hs_store *store);

    /* Lists a folder's names in any order. A missing folder has none. */
    bool (*list)(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                 hs_error *error);
    /* out->bytes.data is NULL for a missing file; out->path names it either way. */
    bool (*read)(hs_file *out, hs_store *store, hs_arena *arena, const char *path, hs_error *error);
    /* Gives a stamp: a text that is equal for folders with equal files. It is empty for a missing
     * folder. */
    bool (*stamp)(const char **out, hs_store *store, hs_arena *arena, const char *path,
                  hs_error *error);
    /* Needs the lock. If a writer that takes no lock has changed the tree, this applies nothing and
     * sets *is_outdated. Later reads then see the new tree. */
    bool (*apply)(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                  hs_error *error);
    /* As hs_store_expect. May be NULL. */
    void (*expect)(hs_store *store, hs_bytes content);
} hs_backend;

/* The first member of each backend's own struct. */
struct hs_store {
    const hs_backend *backend;
    hs_arena *arena;
    const char *name;         /* for messages */
    const char *local_prefix; /* of the paths of files beside it, which sync does not share */
    bool is_locked;
    bool compresses; /* large files are gzipped; git does better with plain ones, by deltas */
    bool is_untidy;  /* an interrupted write is unfinished, and `lock` will finish it */
    /* A folder with a stamp may hold a file that can never be read, as when git lost its object. */
    bool can_lose_files;
};

/* How many times a change is planned again when the tree keeps changing under it. */
enum { HS_STORE_ATTEMPTS = 64 };
bool hs_store_fail_busy(const hs_store *store, hs_error *error);

#endif
