/* The records that a commit starts from. One commit's descent from another says nothing of their
 * records: pipelines overlap, and clones sync late. So besides the nearest records, a commit takes
 * in every ancestor's record that those were not built on. The record of a commit that was
 * rewritten into its history counts as an ancestor's. */
#ifndef HS_STORE_SOURCES_H
#define HS_STORE_SOURCES_H

#include "store/lineage.h"
#include "store/store.h"

typedef struct hs_finder hs_finder;

/* A record, and the commit of this history that it belongs to: its own, or a rewrite of that. */
typedef struct hs_placement {
    const char *revision, *commit;
} hs_placement;
typedef HS_LIST(hs_placement) hs_placements;

typedef struct hs_source {
    hs_placement place;
    bool is_nearest;
    bool is_among_more; /* its branch's change was found as a part of other changes */
    bool is_copy;       /* its commit was only picked into this history */
    bool is_replaced;   /* another source has followed a later recording */
    /* Of the runs that it brings, which the sources before it do not contain: */
    hs_run_notes runs;
    hs_names origins; /* their revisions, as an entry's origin has them */
    bool has_unnoted; /* whether one has no note, so that `origins` may lack some */
    uint32_t agings;  /* how many counted the ages of entries */
} hs_source;

typedef struct hs_sources {
    const char *commit;
    HS_LIST(hs_source) records; /* the nearest first, and among those the trunk's */
    size_t first;               /* which is found first along first parents */
    hs_placements left_behind;  /* records that a rewrite with other content seems to have left */
    hs_strings undecided;       /* records that this clone cannot tell about */
    bool is_cut;                /* a path ends at the edge of a shallow clone, before any record */
    bool lacks_files;           /* some are undecided for want of trees or files */

    hs_run_facts facts; /* for the note of a run that starts from them */
} hs_sources;

typedef struct hs_search {
    const char *commit;    /* a full id */
    const char *named;     /* a record to adopt even if it is only likely to belong; may be NULL */
    const hs_names *among; /* unless NULL, other records are not looked at, but for the nearest */
} hs_search;

/* Reads no record's entries. The result belongs to `arena`. */
bool hs_sources_find(hs_sources *out, hs_arena *arena, hs_finder *finder, hs_search query,
                     hs_error *error);
#endif
