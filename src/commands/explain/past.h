/* What was renamed or removed up to each point of a timeline. Each record says what has gone at its
 * revision, and that is replayed along every branch by itself. */
#ifndef HS_COMMANDS_EXPLAIN_PAST_H
#define HS_COMMANDS_EXPLAIN_PAST_H

#include "commands/explain/events.h"

/* An entry that something has happened to. */
typedef struct hs_trail {
    hs_text name; /* its last; with no data for no entry */
    uint8_t kind, flags;
    bool is_nameless; /* it is lost and still listed, and other code may take its name */
    hs_events events;
    hs_event stale;       /* the first of an unbroken run of records that found it stale */
    uint32_t stale_point; /* the last of them, plus 1; 0 for none */
} hs_trail;

typedef HS_LIST(hs_trail) hs_trails;

typedef struct hs_past hs_past;

/* It belongs to the timeline's arena. */
hs_past *hs_past_new(hs_timeline *timeline);
/* Call it for each point in turn. `record` may be NULL. The result is valid until the next call. */
const hs_trails *hs_past_replay(hs_past *past, const hs_record *record, uint32_t point);
/* After the last point: the trails of the records that the timeline's head is made of. */
const hs_trails *hs_past_unite_heads(hs_past *past);

/* The trail of the entry that has a name; NULL for none. */
const hs_trail *hs_past_find(hs_past *past, const hs_trails *trails, hs_kind kind, hs_text name);
/* The trail of an entry with that origin, which has given the name up; NULL for none. */
const hs_trail *hs_past_find_given_up(hs_past *past, const hs_trails *trails, const hs_entry *entry,
                                      hs_text name);

#endif
