/* The union of what several recordings say about files: their build ids and their symbols. A path
 * on which they disagree is left out, with a warning. */
#ifndef HS_FORMATS_PERF_UNITE_H
#define HS_FORMATS_PERF_UNITE_H

#include "formats/perf/files.h"

/* Each gives the body of a feature, sorted by path. A message names the recording. */
bool hs_perf_unite_build_ids(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                             size_t count, hs_error *error);
/* Reads `file` and `file2`, and writes `file2`. */
bool hs_perf_unite_files(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                         size_t count, hs_error *error);

#endif
