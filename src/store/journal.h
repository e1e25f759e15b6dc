/* Changes several paths in a folder atomically. The edits are staged in a hidden folder, and one
 * rename turns that into the journal. This commits them. They are then moved into place one by
 * one. */
#ifndef HS_STORE_JOURNAL_H
#define HS_STORE_JOURNAL_H

#include "store/backend.h"

typedef struct hs_journal_step {
    const char *path;   /* on disk, below the root */
    const char *staged; /* where its new content waits; NULL to remove it */
} hs_journal_step;

/* The steps that are yet to be taken: none, unless a writer was stopped halfway. */
typedef HS_LIST(hs_journal_step) hs_journal;

bool hs_journal_read(hs_journal *out, hs_arena *arena, const char *root, hs_error *error);
/* Whether an interrupted write has left anything for hs_journal_finish to do. */
bool hs_journal_is_left(hs_arena *arena, const char *root);

/* These two see the folder as it will be once the journal is finished. */

/* Where the content of `path` is now; NULL if the journal removes it. */
const char *hs_journal_locate(const hs_journal *journal, hs_arena *arena, const char *root,
                              const char *path);
/* The names in a folder, without the hidden ones. A missing folder has none. */
bool hs_journal_list(hs_strings *out, const hs_journal *journal, hs_arena *arena, const char *root,
                     const char *path, hs_error *error);

/* The two below need the writer's lock. */

/* `places` has each edit's path on disk. After a failure the folder is as it was. */
bool hs_journal_commit(const char *root, const hs_edits *edits, const char *const *places,
                       hs_error *error);
/* Carries out what was committed, and clears away what was only staged. */
bool hs_journal_finish(const char *root, hs_error *error);

#endif
