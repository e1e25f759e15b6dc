/* Joining recordings of one device and one set of events, as `simpleperf merge` does. */
#ifndef HS_FORMATS_PERF_MERGE_H
#define HS_FORMATS_PERF_MERGE_H

#include "formats/perf/recording.h"

/* There must be at least one recording. An error message names the recordings that it is about. */
bool hs_perf_merge(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                   size_t count, hs_error *error);

#endif
