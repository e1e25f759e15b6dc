/* The file feature as `simpleperf dump` prints it. */
#ifndef HS_FORMATS_PERF_DUMP_H
#define HS_FORMATS_PERF_DUMP_H

#include "formats/perf/files.h"

/* The recording must have the feature. */
void hs_perf_dump_files(hs_buffer *out, const hs_perf_recording *recording,
                        const hs_perf_files *files);

#endif
