/* Which files are checked, and their content: in the work tree, or as it is staged. */
#ifndef HS_COMMANDS_CHECK_FILES_H
#define HS_COMMANDS_CHECK_FILES_H

#include "base/file.h"
#include "base/names.h"
#include "commands/check/staged.h"
#include "engine/settings.h"

typedef struct hs_check_file {
    hs_file file;
    const char *resolved;
    bool is_named;                /* otherwise it only counts if it holds rules */
    const hs_staged_file *staged; /* NULL without --staged */
    bool is_packed;               /* its bytes are the rules that the file, an AAR, holds */
    hs_bytes committed;           /* with --staged: what HEAD has in its place */
    bool is_byproduct;            /* a recorder left it in a folder, so it holds no rules */
    bool is_in_named_folder;      /* so a note names it if it does not count */
} hs_check_file;

/* Each file once, however it is reached. */
typedef struct hs_check_files {
    hs_names resolved;          /* set its arena at first, */
    const hs_staged *staged;    /* and this, which may be NULL */
    HS_LIST(hs_check_file) all; /* numbered as `resolved` */
    hs_strings strays;          /* the files in Gradle's rules folders that do not belong there */
} hs_check_files;

/* A file, or what a folder holds. One that is missing is HS_BAD_INPUT. */
bool hs_check_files_add_named(hs_check_files *files, const char *path, hs_error *error);
/* The target's `rules`, and what there is of its `reference`, `emit` and `fresh`. */
bool hs_check_files_add_configured(hs_check_files *files, const hs_settings *target,
                                   hs_error *error);
/* Those in Gradle's usual places, in all modules under `folder`. */
bool hs_check_files_add_usual(hs_check_files *files, const char *folder, hs_error *error);
void hs_check_files_add(hs_check_files *files, hs_check_file file);
void hs_check_files_unite(hs_check_files *files, const hs_check_files *others);

/* Reads them all, and leaves in `all` only those that count. Nothing can be added afterwards.
 * Traces that hotset.yaml or a recorder brings along count only if it `takes_traces`. */
bool hs_check_files_read(hs_check_files *files, bool takes_traces, hs_error *error);
/* Whether the file is among those that count. */
bool hs_check_files_have(const hs_check_files *files, const char *path);

/* For messages: "a.txt", "a.txt and b.txt", "a.txt, b.txt and 3 more files". */
const char *hs_check_name_files(hs_arena *arena, const hs_strings *paths);
/* `path` may be NULL. */
bool hs_check_file_is_at(hs_arena *arena, const char *path, const hs_check_file *file);
/* Whether it is one of the target's `fresh`, and not one of its outputs. */
bool hs_check_file_is_fresh(hs_arena *arena, const hs_settings *target, const hs_check_file *file);
/* Whether it is taken for text rules, as any file of no other format is. */
bool hs_check_holds_rules(const hs_file *file);

#endif
