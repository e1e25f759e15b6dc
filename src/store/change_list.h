/* A run's change list: the entries behind the numbers of its decision. It is the difference between
 * the list that the run found and what a compile would list. docs/store.md has the format. */
#ifndef HS_STORE_CHANGE_LIST_H
#define HS_STORE_CHANGE_LIST_H

#include "store/record.h"

/* How the decision counted an entry. One that was carried may also be new, or leave. */
enum { HS_COUNTED_NEW = 1, HS_COUNTED_LEAVING = 2, HS_COUNTED_CARRIED = 4 };

typedef struct hs_changed {
    /* Under its current name, with the flags that a compile would give it. One that has lost
     * either keeps what it had. It has no origin. */
    hs_entry entry;
    hs_text listed_as; /* its name in the list that the run found; empty if that lacks it */
    uint8_t listed_flags;
    uint8_t counted;
    hs_text cause; /* one of HS_CAUSE_..., if it is stale */
} hs_changed;

typedef struct hs_change_list {
    /* The run made the first list. An entry of that with no line is new, and was counted if it is
     * hot or a class. */
    bool is_first;
    HS_LIST(hs_changed) lines;
} hs_change_list;

/* As log marks them, such as "+" or "-~". */
const char *hs_counted_spell(unsigned counted);
/* A list is written a line at a time. */
void hs_change_list_start(hs_buffer *out, bool is_first);
void hs_change_list_add(hs_buffer *out, const hs_changed *line);
/* The list of one of the record's runs, which has no lines if the run has none. */
bool hs_change_list_read(hs_change_list *out, hs_arena *arena, const hs_record *record,
                         const hs_run *run, hs_error *error);

#endif
