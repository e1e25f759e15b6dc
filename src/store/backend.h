/* What a store needs of the place that keeps it: a tree of files that changes all at once.
 * Paths have slashes, and "" is the root. Private to this folder. */
#ifndef HS_STORE_BACKEND_H
#define HS_STORE_BACKEND_H

#include "base/file.h"
#include "base/hash.h"
#include "base/limits.h"

#define HS_MAX_STORE_FILE_BYTES (1024 * HS_MIB)

typedef struct hs_store hs_store;

typedef enum hs_edit_kind {
    HS_EDIT_FILE,   /* writes contents[0] */
    HS_EDIT_FOLDER, /* puts a folder of `count` files in place of what is there */
    HS_EDIT_COPY,   /* the same, with the folder at that path in `source` */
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

/* No path in it is another, or lies below another. */
typedef HS_LIST(hs_edit) hs_edits;

typedef struct hs_backend {
    /* This and `lock` last until `unlock`, which also follows a failure. All that is read meanwhile
     * is of one state of the tree, unless `was_disturbed`, which may be NULL, says otherwise. */
    bool (*start_reading)(hs_store *store, hs_error *error);
    bool (*was_disturbed)(hs_store *store);
    bool (*lock)(hs_store *store, hs_error *error);
    void (*unlock)(hs_store *store);

    /* In any order. A missing folder has no names. */
    bool (*list)(hs_strings *out, hs_store *store, hs_arena *arena, const char *path,
                 hs_error *error);
    /* out->bytes.data is NULL for a missing file; out->path names it either way. */
    bool (*read)(hs_file *out, hs_store *store, hs_arena *arena, const char *path, hs_error *error);
    /* A text that is equal for folders with equal files. Empty for a missing one. */
    bool (*stamp)(const char **out, hs_store *store, hs_arena *arena, const char *path,
                  hs_error *error);
    /* Under the lock. If something that takes no lock has changed the tree, this applies nothing,
     * sets *is_outdated, and shows the new tree from then on. */
    bool (*apply)(bool *is_outdated, hs_store *store, hs_edits *edits, const char *summary,
                  hs_error *error);
} hs_backend;

/* The first member of each backend's own struct. */
struct hs_store {
    const hs_backend *backend;
    hs_arena *arena;
    const char *name; /* for messages */
    bool is_locked;
    bool is_untidy; /* a stopped writer has left work, which `lock` does */
};

/* How many times a change is planned again when the tree keeps changing under it. */
enum { HS_STORE_ATTEMPTS = 64 };
bool hs_store_fail_busy(const hs_store *store, hs_error *error);

#endif
