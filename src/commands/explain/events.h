/* The events of one entry. Branches and revisions share their lists of them, so a list is copied
 * where it changes. */
#ifndef HS_COMMANDS_EXPLAIN_EVENTS_H
#define HS_COMMANDS_EXPLAIN_EVENTS_H

#include "commands/explain/timeline.h"

typedef enum hs_event_kind {
    HS_EVENT_SEEN,    /* an input brought it, or made it hot */
    HS_EVENT_ENTERED, /* a compile listed it */
    HS_EVENT_CARRIED, /* it got another name */
    HS_EVENT_STALE,   /* it began to count as lost or expired, and stayed listed */
    HS_EVENT_LEFT,
    HS_EVENT_KIND_COUNT,
} hs_event_kind;

typedef struct hs_event {
    hs_event_kind kind;
    uint32_t point;
    hs_text detail; /* the input if seen, the former name if carried, and else any cause */
    uint64_t holders, profiles; /* if seen, and among several profiles */
} hs_event;

typedef struct hs_events {
    const hs_event *items; /* oldest first */
    size_t count;
    size_t life_start; /* the first since the entry last left the list */
} hs_events;

/* Where events are made. They keep no pointer into a record. */
typedef struct hs_event_maker {
    hs_timeline *timeline;
    hs_names texts; /* its arena is that of the events */
} hs_event_maker;

/* A copy that lasts as long as the events. */
hs_text hs_events_keep_text(hs_event_maker *maker, hs_text text);
void hs_events_append(hs_events *events, hs_event_maker *maker, hs_event event);
/* Puts it in order among those of the present life, unless it is there. */
void hs_events_add(hs_events *events, hs_event_maker *maker, hs_event event);
/* The same for where an entry was seen and entered. */
void hs_events_add_origin(hs_events *events, hs_event_maker *maker, const hs_origin *origin);
/* Takes back the last loss, for an entry that turns out to have been listed all along. */
void hs_events_undo_loss(hs_events *events, hs_event_maker *maker);

bool hs_events_have_left(const hs_events *events);
bool hs_events_have_former_name(const hs_events *events, hs_text name);
/* As JSON spells it. */
const char *hs_event_name(hs_event_kind kind);

#endif
