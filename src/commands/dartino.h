/* The jobs of `hotset dartino`. */
#ifndef HS_COMMANDS_DARTINO_H
#define HS_COMMANDS_DARTINO_H

#include "base/buffer.h"
#include "formats/dartino/info.h"

#define HS_DARTINO_MAX_TRACE_LINE_BYTES (16 * HS_MIB)

/* JSON is written in the form that `from` has; for a binary one, in the first. */
bool hs_dartino_convert(hs_arena *arena, const char *from, const char *to, bool to_binary,
                        hs_error *error);
/* Filters standard input to standard output, each line as soon as it comes. */
bool hs_dartino_filter_trace(hs_arena *arena, const char *info_path, hs_dartino_model model,
                             hs_error *error);
bool hs_dartino_report_ticks(hs_buffer *out, const char *ticks_path, const char *info_path,
                             hs_error *error);

#endif
