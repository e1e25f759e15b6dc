/* Patch ids: hashes that are equal for equal changes, whatever commit they are made on. They are
 * stored in records, so how they are computed must never change. Private to the store. */
#ifndef HS_STORE_HISTORY_PATCH_H
#define HS_STORE_HISTORY_PATCH_H

#include "store/history/graph.h"

/* Of a change to one file, or the sums for several files. Each hash takes more to compute than the
 * one before it, so a clone that lacks old files can mostly do without them. */
typedef struct hs_patch_id {
    uint64_t paths; /* which files change; 0 for none */
    uint64_t blobs; /* and from which content to which */
    uint64_t lines; /* and which lines come and go, whatever else the files hold; 0 if unknown */
} hs_patch_id;

typedef struct hs_changed_file {
    uint64_t path, blobs, modes;
    const char *before, *after;  /* the ids of its contents; NULL for none */
    struct hs_line_edits *edits; /* NULL until they are needed */
} hs_changed_file;

typedef struct hs_tree_diff {
    bool is_known;   /* if not, it has no files: it is too large, or */
    bool is_lacking; /* its parent or trees are not here; the graph then wants the trees */
    size_t most_files;
    size_t tree_bytes;              /* how much was read */
    uint64_t paths;                 /* as in its patch id */
    HS_LIST(hs_changed_file) files; /* sorted by `path` */
} hs_tree_diff;

/* Reads only the folders that differ. With no `from`, the whole tree counts as one new file. A
 * diff of more than `most_files` is too large. */
bool hs_tree_diff_between(hs_tree_diff *out, hs_graph *graph, hs_commit *from, const hs_commit *to,
                          size_t most_files, hs_error *error);
/* The same from the commit's first parent, computed once. */
bool hs_tree_diff_of(const hs_tree_diff **out, hs_graph *graph, hs_commit *commit, hs_error *error);
/* NULL if that path does not change. */
hs_changed_file *hs_tree_diff_find(const hs_tree_diff *diff, uint64_t path);

/* out->data is NULL for a binary, large or missing file. A missing one clears *is_here, and the
 * graph `wants` it or not. */
bool hs_patch_read_text(hs_bytes *out, bool *is_here, hs_arena *arena, hs_graph *graph,
                        const char *id, bool wants, hs_error *error);
/* The id of `count` changed files. If contents are missing, the graph `wants` them or not. */
bool hs_patch_id_of(hs_patch_id *out, hs_graph *graph, const hs_changed_file *files, size_t count,
                    bool wants, hs_error *error);

typedef enum hs_likeness {
    HS_UNLIKE,
    HS_CANNOT_TELL, /* the paths are the same, and the graph wants contents to compare */
    HS_SAME_PATCH,
} hs_likeness;

/* Reads contents only if the paths are the same and the blobs are not. */
bool hs_patch_compare(hs_likeness *out, hs_graph *graph, const hs_changed_file *files, size_t count,
                      hs_patch_id id, hs_error *error);

#endif
