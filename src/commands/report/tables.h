/* The page's lists, as of every run, in four tables. Thousands of entries share a class or their
 * events, and most stay the same from one run to the next, so each of these is written once. */
#ifndef HS_COMMANDS_REPORT_TABLES_H
#define HS_COMMANDS_REPORT_TABLES_H

#include "commands/report/rows.h"

typedef struct hs_report_tables hs_report_tables;

hs_report_tables *hs_report_tables_new(hs_arena *arena, const hs_runtime *runtime);
/* Returns the list's number, from 0. It keeps no pointer into the rows. */
uint32_t hs_report_tables_add(hs_report_tables *tables, const hs_run_rows *list);
/* Sets the keys `types`, `names`, `states` and `rows`, which page/model.js reads. */
void hs_report_tables_describe(json_t *data, hs_report_tables *tables);

#endif
