/* `hotset report`: one HTML page that needs nothing else. */
#ifndef HS_COMMANDS_REPORT_REPORT_H
#define HS_COMMANDS_REPORT_REPORT_H

#include "engine/settings.h"

/* The same records give the same bytes. */
/* The page has every run's numbers, and the lists of the last `most_listed` revisions. */
bool hs_report(hs_bytes *out, hs_arena *arena, const hs_settings *settings, size_t most_listed,
               hs_error *error);

#endif
