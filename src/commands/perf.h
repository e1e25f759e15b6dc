/* The jobs of `hotset perf`. */
#ifndef HS_COMMANDS_PERF_H
#define HS_COMMANDS_PERF_H

#include "base/buffer.h"
#include "engine/settings.h"

typedef struct hs_perf_report_options {
    const char *event; /* a number from 0, or a name; NULL for the first */
    bool java, off_cpu;
} hs_perf_report_options;

/* Of `settings`, the apps and the mapping count. With an app the table is by its methods. */
bool hs_perf_run_report(hs_buffer *out, const char *path, const hs_perf_report_options *options,
                        const hs_settings *settings, hs_error *error);
bool hs_perf_run_dump(hs_buffer *out, const char *path, hs_error *error);
bool hs_perf_run_merge(hs_arena *arena, const hs_strings *inputs, const char *output,
                       hs_error *error);

#endif
