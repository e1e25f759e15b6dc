/* What has happened to each entry along a trail, followed through its renames. */
#ifndef HS_COMMANDS_EXPLAIN_ENTRY_HISTORY_H
#define HS_COMMANDS_EXPLAIN_ENTRY_HISTORY_H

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
    uint32_t stop;
    hs_text detail; /* the input if seen, the former name if carried, and else any cause */
    uint64_t holders, profiles; /* if seen, and among several profiles */
} hs_event;

typedef enum hs_standing {
    HS_STANDING_LISTED,
    HS_STANDING_PENDING,
    HS_STANDING_LEAVING, /* listed until the next compile */
    HS_STANDING_LEFT,
} hs_standing;

typedef struct hs_story {
    hs_entry entry; /* its last name, kind and flags */
    hs_standing standing;
    hs_text listed_as;        /* the name that the list still has after a rename; else empty */
    uint8_t pending_flags;    /* those of a listed method that wait for the next compile */
    HS_LIST(hs_event) events; /* oldest first */
} hs_story;

typedef HS_LIST(hs_story) hs_stories;

/* Of all that the head holds or the trail has lost, by name. They belong to the trail's arena. */
bool hs_stories_read(hs_stories *out, hs_trail *trail, hs_error *error);

/* As JSON spells them. */
const char *hs_event_name(hs_event_kind kind);
const char *hs_standing_name(hs_standing standing);

#endif
