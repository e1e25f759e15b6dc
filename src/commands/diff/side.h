/* One side of a comparison: a profile or its metadata, an app with its embedded profile, or a
 * revision. */
#ifndef HS_COMMANDS_DIFF_SIDE_H
#define HS_COMMANDS_DIFF_SIDE_H

#include "engine/runtime.h"
#include "engine/target.h"
#include "formats/art/profile.h"

typedef struct hs_side {
    const char *name;
    hs_settings settings;
    hs_file file; /* with no path for a revision */
    hs_build build;
    bool is_binary;            /* an ART profile, which `indexed` then holds */
    bool is_metadata;          /* a .profm */
    unsigned metadata_version; /* 0 unless metadata is compared, and has been read */
    bool has_open_wildcards;   /* rules with wildcards are among the entries, as they are written */
    hs_art_profile indexed;
    hs_profile profile;
} hs_side;

/* Whether it names neither a file on disk nor, as REV:path, one in git. */
bool hs_side_is_revision(hs_arena *arena, const char *name);
/* `name` is a file on disk if there is one of that name. The side may not move afterwards. */
bool hs_side_open(hs_side *out, hs_arena *arena, const hs_settings *settings, const char *name,
                  hs_error *error);
/* Sets `profile`, and the build's runtime unless it is empty. */
bool hs_side_read(hs_side *side, hs_stores *stores, hs_error *error);
/* Whether it is a file of Android's rules, with no app to expand their wildcards. */
bool hs_side_is_bare_rules(const hs_side *side);
/* As hs_side_read, for such a side. Each wildcard rule becomes an entry. */
bool hs_side_read_bare_rules(hs_side *side, hs_error *error);

#endif
