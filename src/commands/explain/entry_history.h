/* What has happened to each entry along a timeline, followed through its renames. */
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
    uint32_t point;
    hs_text detail; /* the input if seen, the former name if carried, and else any cause */
    uint64_t holders, profiles; /* if seen, and among several profiles */
} hs_event;

typedef enum hs_entry_status {
    HS_ENTRY_LISTED,
    HS_ENTRY_PENDING,
    HS_ENTRY_LEAVING, /* listed until the next compile */
    HS_ENTRY_LEFT,
} hs_entry_status;

typedef struct hs_entry_history {
    hs_entry entry; /* its last name, kind and flags */
    hs_entry_status status;
    hs_text listed_as;        /* the name that the list still has after a rename; else empty */
    uint8_t pending_flags;    /* those of a listed method that wait for the next compile */
    HS_LIST(hs_event) events; /* oldest first */
} hs_entry_history;

typedef HS_LIST(hs_entry_history) hs_entry_histories;

/* One for each entry that the head holds or that left along the timeline, sorted by name. They
 * belong to the timeline's arena. */
bool hs_entry_histories_read(hs_entry_histories *out, hs_timeline *timeline, hs_error *error);

/* As JSON spells them. */
const char *hs_event_name(hs_event_kind kind);
const char *hs_entry_status_name(hs_entry_status status);

#endif
