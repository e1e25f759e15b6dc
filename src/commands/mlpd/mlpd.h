/* The jobs of `hotset mlpd`. Each warns if the log is not finished. */
#ifndef HS_COMMANDS_MLPD_MLPD_H
#define HS_COMMANDS_MLPD_MLPD_H

#include "formats/mono/log/lines.h"

/* Appends a line for each method that was called: the count, a tab and the name. */
bool hs_mlpd_calls(hs_buffer *out, const char *path, hs_error *error);
/* Checks the whole log before the first line is made. */
bool hs_mlpd_events(hs_log_lines **out, hs_arena *arena, const char *path, hs_error *error);
/* An object of sections, which belongs to the arena. A ranked table is cut to `most_rows`. */
bool hs_mlpd_report(json_t **out, hs_arena *arena, const char *path, size_t most_rows,
                    hs_error *error);

#endif
