/* What has happened to each entry up to a record, followed through its renames. */
#ifndef HS_COMMANDS_EXPLAIN_ENTRY_HISTORY_H
#define HS_COMMANDS_EXPLAIN_ENTRY_HISTORY_H

#include "commands/explain/past.h"

typedef enum hs_entry_status {
    HS_ENTRY_LISTED,
    HS_ENTRY_PENDING,
    HS_ENTRY_LEAVING, /* listed until the next compile */
    HS_ENTRY_LEFT,
    HS_ENTRY_RECORDED, /* only in a report: new in a recording, of which a skip keeps nothing */
} hs_entry_status;

typedef struct hs_entry_history {
    hs_entry entry; /* its last name, kind, flags and size */
    hs_entry_status status;
    hs_text listed_as;     /* the name that the list still has after a rename; else empty */
    hs_text part_of;       /* the entry that its code came out of; else empty */
    uint8_t pending_flags; /* those of a listed method that wait for the next compile */
    hs_events events;
} hs_entry_history;

typedef HS_LIST(hs_entry_history) hs_entry_histories;

/* One for each entry that a whole record holds, and for each that left on the way to it. `trails`
 * are those up to that record. The result belongs to the record's arena. */
hs_entry_histories hs_entry_histories_at(hs_timeline *timeline, hs_past *past,
                                         const hs_trails *trails, const hs_record *record);
/* Those of the timeline's head, sorted by name. */
bool hs_entry_histories_read(hs_entry_histories *out, hs_timeline *timeline, hs_error *error);

/* As JSON spells it. */
const char *hs_entry_status_name(hs_entry_status status);

#endif
