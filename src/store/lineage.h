/* What each run of a target was built on. A run's note is one line, which its record holds. The
 * store has a copy of every line beside the records, so that all can be read at little cost, and so
 * that a chain of runs outlasts a prune. docs/store.md has the format. */
#ifndef HS_STORE_LINEAGE_H
#define HS_STORE_LINEAGE_H

#include "base/names.h"
#include "store/backend.h"
#include "store/record.h"

/* What the current search knows of a run. */
typedef struct hs_run_visit {
    bool is_contained, is_reported;
    const char *met_by;                /* the last record that was found to be built on it */
    uint64_t reached_by, ruled_out_by; /* a bit for each nearest record */
} hs_run_visit;

typedef struct hs_run_note {
    hs_text id;
    hs_text line;               /* empty for a run that is only known by its id */
    const char *revision;       /* empty too in that case */
    uint64_t written, sequence; /* as its record had them */
    bool is_partial;            /* it could not look at all of its commit's history */
    bool has_aged;              /* it counted the ages of entries */
    bool has_followed;          /* it took a recording for the whole truth */
    bool lacks_fresh;           /* it took in no fresh profile */
    /* Lists with commas. */
    hs_text built_on;  /* the runs that it contains, and with them all that those contain */
    hs_text ruled_out; /* the other runs that it was the first to find to be of no ancestor */
    hs_text adopted;   /* the commits that it found to be rewritten into its history */
    hs_run_visit visit;
} hs_run_note;

typedef HS_LIST(hs_run_note *) hs_run_notes;

typedef struct hs_lineage {
    hs_arena *arena;
    hs_names ids;
    hs_run_notes notes; /* by the number of their id */
} hs_lineage;

hs_lineage hs_lineage_new(hs_arena *arena);
/* Adds the store's lines. The caller must hold the lock or have called the backend's
 * `start_reading`. */
bool hs_lineage_load(hs_lineage *out, hs_store *store, const char *target, hs_error *error);
/* A run that is not known is added, with no line. */
hs_run_note *hs_lineage_find(hs_lineage *lineage, hs_text id);
/* Adds a line, which must last. Returns its run, or NULL if it is no note. */
hs_run_note *hs_lineage_add(hs_lineage *lineage, hs_text line);
/* The runs that the record holds, whose lines are added. A record with no lines stands for one run,
 * whose id is its revision as an entry's origin has it, and for any noted runs of its revision. */
hs_run_notes hs_lineage_add_record(hs_lineage *lineage, const hs_record *record);
hs_texts hs_lineage_lines(const hs_lineage *lineage);

/* What a run notes, before it is a line. */
typedef struct hs_run_facts {
    bool is_partial, has_aged, has_followed, lacks_fresh;
    hs_texts built_on, ruled_out, adopted;
} hs_run_facts;

/* A run's line, less what the store gives it. The fields that describe its commit come last. */
const char *hs_lineage_make_note(hs_arena *arena, const char *revision, const char *digest,
                                 const hs_run_facts *facts, const char *changeset);
/* The record's `note` with its `written` and `sequence`. */
const char *hs_lineage_make_line(hs_arena *arena, const hs_record *record);

/* Appends the edits that add to the store those of the lines that it lacks. It sorts `lines`.
 * Unless `kept` is NULL, the lines of other revisions lose what describes their commits. */
bool hs_lineage_edit(hs_edits *edits, hs_arena *arena, hs_store *store, const char *target,
                     hs_texts *lines, const hs_names *kept, hs_error *error);
/* Whether the line still describes its commit. */
bool hs_lineage_is_whole(const hs_run_note *note);

#endif
