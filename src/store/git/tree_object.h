/* The bytes of a git tree. Private to the store. */
#ifndef HS_STORE_GIT_TREE_OBJECT_H
#define HS_STORE_GIT_TREE_OBJECT_H

#include "base/text.h"

enum { HS_GIT_MODE_FOLDER = 040000, HS_GIT_MODE_FILE = 0100644, HS_GIT_MODE_SUBMODULE = 0160000 };

typedef struct hs_git_entry {
    uint32_t mode;
    hs_text name;
    hs_bytes id; /* binary */
} hs_git_entry;
typedef HS_LIST(hs_git_entry) hs_git_entries;

/* Takes the next entry off the front of *tree, and points into it. False at the end, and for
 * damage, which leaves bytes in *tree. */
bool hs_git_entry_next(hs_git_entry *out, hs_bytes *tree, size_t id_digits);
/* Git's order of two entries, in which a folder's name ends in a slash. For HS_SORT too. */
int hs_git_entries_order(const void *a, const void *b);
/* A binary id as hexadecimal. */
const char *hs_git_spell_id(hs_arena *arena, hs_bytes id);
/* The reverse, for an id that is spelled right. */
hs_bytes hs_git_pack_id(hs_arena *arena, const char *id);
/* Sorts the entries, and gives the bytes of their tree. */
hs_bytes hs_git_encode_tree(hs_arena *arena, hs_git_entries *entries);

#endif
