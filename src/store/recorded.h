/* Which entries of a record's lists are marked as recorded. It is a key of record.json and no
 * attribute of a line, since earlier releases refuse an attribute that they do not know. */
#ifndef HS_STORE_RECORDED_H
#define HS_STORE_RECORDED_H

#include "store/record.h"

/* The lengths of the runs of marked and of unmarked entries, in turn, with spaces between them.
 * NULL if all are as they would be read without the key. */
const char *hs_recorded_write(hs_arena *arena, const hs_record *record);
/* For a record whose lists and outline have been read. */
bool hs_recorded_read(hs_record *record, const char *runs, hs_error *error);

#endif
