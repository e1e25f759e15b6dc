/* A target's nearest record, and the recorded revisions that led to it. */
#ifndef HS_COMMANDS_EXPLAIN_TIMELINE_H
#define HS_COMMANDS_EXPLAIN_TIMELINE_H

#include "engine/runtime.h"
#include "engine/target.h"

typedef struct hs_stop {
    const char *revision;
    const char *subject;     /* of its commit; NULL if that is not here */
    const hs_record *record; /* only its summary; NULL off the trail */
} hs_stop;

typedef struct hs_trail {
    hs_target target;
    const hs_record *head; /* whole; several nearest records are united */
    const hs_runtime *runtime;
    /* The first `length` are the trail, oldest first. The others are revisions that origins name
     * and that have no record on it, as after pruning. */
    HS_LIST(hs_stop) stops;
    size_t length;
    hs_names keys; /* the stops as origins spell them, by the same numbers */
} hs_trail;

/* Having no record is HS_BAD_INPUT. With no repository and no revision, it takes the latest. */
bool hs_trail_open(hs_trail *out, hs_arena *arena, const hs_settings *settings, hs_error *error);
/* The number of the stop for a revision as an origin has it. A new one is added. */
uint32_t hs_trail_find(hs_trail *trail, hs_text revision);

#endif
