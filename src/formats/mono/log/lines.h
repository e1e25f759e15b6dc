/* A log's events as JSON Lines. */
#ifndef HS_FORMATS_MONO_LOG_LINES_H
#define HS_FORMATS_MONO_LOG_LINES_H

#include "base/json.h"
#include "formats/mono/log/catalog.h"

typedef struct hs_log_lines hs_log_lines;

/* Starts to read the log of `catalog` a second time, now that its names are known. */
bool hs_log_lines_open(hs_log_lines **out, const hs_log_catalog *catalog, hs_error *error);
/* Appends whole lines until `out` has enough to print. It stays empty only at the end. */
bool hs_log_lines_next(hs_buffer *out, hs_log_lines *lines, hs_error *error);

/* A new JSON value of a number or text. Null for anything else, NaN and infinity too. */
json_t *hs_log_json(const hs_log_value *value);

#endif
