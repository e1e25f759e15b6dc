/* Finding the base: the records that a job starts from. */
#ifndef HS_ENGINE_BASE_RECORD_H
#define HS_ENGINE_BASE_RECORD_H

#include "engine/target.h"
#include "store/sources.h"

typedef struct hs_base {
    const char *revision; /* the one that --base names, or else the first; NULL for none */
    hs_sources sources;   /* with no `commit` where the target has no history */
    bool is_off_history;  /* --base latest names a record that the revision does not descend from */
    const char *passed_over; /* a record that --base leaves out for good, or NULL */
    /* For an update whose sources may include those of its own change, as at a merge or a squash:
     * the nearest record of its first parent. Otherwise NULL. */
    const char *before_change;
    size_t recorded;  /* how many records the target has */
    hs_records ahead; /* those that hs_base_read_ahead has read */
} hs_base;

/* Chooses the record that --base names, or else the revision's sources. It prints nothing, and
 * reads no entries. For a job that `updates`, --base may add a record that a rewrite left behind to
 * the other sources. */
bool hs_base_choose(hs_base *out, const hs_target *target, bool updates, hs_error *error);
/* Reads them, not yet united, and says what was left out. --require-base makes it a failure to have
 * none. */
bool hs_base_read(hs_records *out, const hs_base *base, const hs_target *target, hs_error *error);
/* Saves one hs_base_read its work. It prints nothing, and leaves any failure to that. */
void hs_base_read_ahead(hs_base *base, const hs_target *target);
/* The sources that are not nearest records. */
hs_placements hs_base_list_adopted(hs_arena *arena, const hs_base *base);

/* Chooses, reads and unites them. *out is NULL if there is none. */
bool hs_base_find(hs_record **out, const hs_target *target, hs_error *error);
/* The same, and appends their revisions, that of *out first. */
bool hs_base_find_with_sources(hs_record **out, hs_strings *revisions, const hs_target *target,
                               hs_error *error);

#endif
