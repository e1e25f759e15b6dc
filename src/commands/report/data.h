/* What the page is drawn from. Only page/model.js reads it, so its shape is no promise. */
#ifndef HS_COMMANDS_REPORT_DATA_H
#define HS_COMMANDS_REPORT_DATA_H

#include "commands/explain/entry_history.h"

/* It belongs to the timeline's arena. */
json_t *hs_report_describe(const hs_timeline *timeline, const hs_entry_histories *histories);

#endif
