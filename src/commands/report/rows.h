/* The page's list as of each run of a record: the entries' histories, joined with the run's change
 * list. The runs before the last are found by undoing the later ones. */
#ifndef HS_COMMANDS_REPORT_ROWS_H
#define HS_COMMANDS_REPORT_ROWS_H

#include "commands/explain/entry_history.h"

typedef struct hs_row {
    hs_entry_history history;
    bool has_changed; /* since the compile before the run */
    uint8_t counted;  /* HS_COUNTED_... */
} hs_row;

typedef struct hs_run_rows {
    bool is_known; /* the last run's always are; an earlier one needs its change list */
    HS_LIST(hs_row) rows;
} hs_run_rows;

/* *out has one item for each run, or just one if the record has no run. They belong to the record's
 * arena. */
bool hs_rows_of_record(hs_run_rows **out, const hs_record *record, uint32_t point,
                       const hs_entry_histories *histories, hs_error *error);

#endif
