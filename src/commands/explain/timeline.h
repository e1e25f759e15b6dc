/* A target's nearest record, and the recorded revisions that led to it. */
#ifndef HS_COMMANDS_EXPLAIN_TIMELINE_H
#define HS_COMMANDS_EXPLAIN_TIMELINE_H

#include "engine/runtime.h"
#include "engine/target.h"

typedef HS_LIST(uint32_t) hs_points;

typedef struct hs_timeline_point {
    const char *revision;
    const char *subject;     /* of its commit; NULL if that is not here */
    const hs_record *record; /* only its summary; NULL off the timeline */
    hs_points parents;       /* the earlier points that it was built on */
    const char *missing;     /* a record on the way to it that the store lacks; NULL for none */
} hs_timeline_point;

typedef struct hs_timeline {
    hs_target target;
    const hs_record *head; /* whole; several nearest records are united */
    hs_points heads;       /* those records, as far as they are on the timeline */
    hs_strings sources;    /* the revisions of all of them, the head's own first */
    const hs_runtime *runtime;
    /* The first `length` are the timeline, oldest first. The others are revisions that origins name
     * and that have no record on it, as after pruning. */
    HS_LIST(hs_timeline_point) points;
    size_t length;
    hs_names keys; /* the points as origins spell them, by the same numbers */
} hs_timeline;

/* Having no record is HS_BAD_INPUT. With no repository and no revision, it takes the latest. */
bool hs_timeline_open(hs_timeline *out, hs_arena *arena, const hs_settings *settings,
                      hs_error *error);
/* Reads a point's record into `arena`. *out is NULL if it has been removed meanwhile. */
bool hs_timeline_read(hs_record **out, hs_arena *arena, const hs_timeline *timeline, uint32_t point,
                      hs_record_depth depth, hs_error *error);
/* The number of the point for a revision as an origin has it. An unknown revision gets a new one.
 */
uint32_t hs_timeline_find(hs_timeline *timeline, hs_text revision);

#endif
