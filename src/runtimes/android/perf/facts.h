/* What `show` says of a simpleperf recording. */
#ifndef HS_RUNTIMES_ANDROID_PERF_FACTS_H
#define HS_RUNTIMES_ANDROID_PERF_FACTS_H

#include "engine/runtime.h"

/* A reader's `describe`. */
bool hs_perf_describe(json_t *facts, hs_reading *reading, hs_error *error);

#endif
