/* What each of the two ways into a repository has to do. open.c chooses between them, and
 * objects.c and refs.c do what is the same for both. Private to this folder. */
#ifndef HS_STORE_GIT_WAY_H
#define HS_STORE_GIT_WAY_H

#include "store/git/access.h"

/* How often a write is tried, since `git gc` may remove an empty folder just as it is needed. */
enum { HS_GIT_TRIES = 3 };

/* Each is as in access.h, unless its comment says otherwise. */
typedef struct hs_git_operations {
    bool (*read)(hs_git_object *out, hs_arena *arena, hs_repository *repository, const char *id,
                 size_t most_bytes, hs_error *error);
    bool (*write)(const char **out, hs_arena *arena, hs_repository *repository, hs_git_type type,
                  hs_bytes content, hs_error *error);
    bool (*resolve)(const char **out, hs_repository *repository, const char *revision,
                    hs_error *error);
    bool (*read_ref)(const char **out, hs_repository *repository, const char *name,
                     hs_error *error);
    /* Tries once. It may also fail for a ref that is no longer at `expected`. */
    bool (*swap_ref)(bool *is_outdated, hs_repository *repository, const char *name,
                     const char *expected, const char *id, hs_error *error);
    bool (*delete_ref)(hs_repository *repository, const char *name, hs_error *error);
    /* The three lists are replaced. This one has the refs that match and perhaps others, each with
     * the object that it names, which need not be a commit. */
    bool (*list_refs)(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                      hs_error *error);
    bool (*list_detached_heads)(hs_git_refs *out, hs_repository *repository, hs_error *error);
    bool (*list_moves)(hs_git_moves *out, hs_repository *repository, size_t most, hs_error *error);
    bool (*find_branch)(const char **out, hs_repository *repository, hs_error *error);
} hs_git_operations;

typedef struct hs_git_way {
    const hs_git_operations *first; /* the program's operations come second */
    const char *history;            /* the history folder; NULL while there is none */
    hs_strings packs;               /* the files of packs, as last noticed */
    struct hs_libgit2 *libgit2;     /* NULL unless libgit2 has opened it */
    struct hs_git_readers *readers; /* the program's; NULL until its first read */
} hs_git_way;

/* Whether a pattern of hs_git_list_refs matches. */
static inline bool hs_git_ref_matches(const char *name, const hs_strings *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        hs_text pattern = hs_text_of(patterns->items[i]);
        if (hs_text_ends(pattern, HS_TEXT("/")) ? hs_text_starts(hs_text_of(name), pattern)
                                                : hs_text_is(pattern, name))
            return true;
    }
    return false;
}

#endif
