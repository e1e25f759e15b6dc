/* What the report's page shows, as the JSON that page/model.js reads. */
#ifndef HS_COMMANDS_REPORT_DATA_H
#define HS_COMMANDS_REPORT_DATA_H

#include "commands/explain/timeline.h"

/* *out belongs to the timeline's arena. The page opens at the run `shown` of the head's first
 * record, and has the lists of that and of the last `most_listed` records. */
bool hs_report_describe(json_t **out, hs_timeline *timeline, size_t shown, size_t most_listed,
                        hs_error *error);

#endif
