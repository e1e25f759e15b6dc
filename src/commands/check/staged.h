/* What the next commit would hold. It is asked of the git program, which reads the sparse and split
 * indexes that libgit2 cannot. */
#ifndef HS_COMMANDS_CHECK_STAGED_H
#define HS_COMMANDS_CHECK_STAGED_H

#include "base/text.h"

typedef struct hs_staged_file {
    const char *path; /* from the working folder */
    hs_text id;       /* of its blob */
} hs_staged_file;

typedef struct hs_staged_change {
    const char *path;       /* from the top of the work tree */
    hs_text old_id, new_id; /* empty for a side that has no such file */
} hs_staged_change;

typedef struct hs_staged {
    hs_arena *arena;
    HS_LIST(hs_staged_file) files;     /* the regular ones */
    HS_LIST(hs_staged_change) changes; /* against HEAD; a move is a removal and an addition */
} hs_staged;

bool hs_staged_open(hs_staged *out, hs_arena *arena, hs_error *error);
/* NULL if the index has no such file. */
const hs_staged_file *hs_staged_find(const hs_staged *staged, const char *path);
/* The id of what HEAD has in its place; empty if the file is new. */
hs_text hs_staged_old_id(const hs_staged *staged, const hs_staged_file *file);
/* The content of each blob, in the order of `ids`. */
bool hs_staged_read(hs_texts *out, const hs_staged *staged, const hs_texts *ids, hs_error *error);

#endif
