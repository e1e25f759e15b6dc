/* What a record notes of its commit, so that a clone which never had that commit can tell a rewrite
 * of it. Private to the store. */
#ifndef HS_STORE_HISTORY_CHANGESET_H
#define HS_STORE_HISTORY_CHANGESET_H

#include "store/history/edits.h"

/* The change from an earlier commit to this one: what a squash of the commits between would be. */
typedef struct hs_span {
    hs_text from;      /* empty before a root commit */
    hs_patch_id patch; /* all 0 if nothing changes, or if the clone could not tell */
} hs_span;

typedef struct hs_changeset {
    int64_t time, author_time;
    hs_identity identity;
    uint64_t branch;  /* a hash of the name of the branch that it was recorded on; 0 for none */
    bool is_empty;    /* the commit changes no file */
    bool is_picked;   /* it was made by a cherry-pick */
    bool is_on_trunk; /* even one that is not pushed */
    bool is_branch;   /* it is on no published trunk, and the last span starts where it left one */
    hs_texts merged;  /* the parents of a merge */
    HS_LIST(hs_span) spans; /* from its parent, and then from further and further back */
    /* Of the branch, or else of a commit that is not published. */
    HS_LIST(hs_patch_id) files; /* none if there are many */
    hs_line_edits sample;
    bool has_all_edits; /* in `sample` */
} hs_changeset;

bool hs_changeset_of(hs_changeset *out, hs_graph *graph, hs_commit *commit, hs_error *error);
/* The hash of the branch that a ref stands for, here or on a remote. 0 for NULL. */
uint64_t hs_changeset_hash_branch(const char *ref);

#endif
