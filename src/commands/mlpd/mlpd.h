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

/* Sets keys of `facts` to the header's fields and the log's size. */
void hs_mlpd_describe(json_t *facts, const hs_log_catalog *catalog);
/* A new array. */
json_t *hs_mlpd_images(const hs_log_catalog *catalog);
void hs_mlpd_warn_if_unfinished(const hs_log_catalog *catalog);

#endif
