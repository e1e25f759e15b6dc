/* A perf.data file without its records: the events, and the features that follow the records. Error
 * messages from this folder give an offset, and the caller adds the file's name. */
#ifndef HS_FORMATS_PERF_RECORDING_H
#define HS_FORMATS_PERF_RECORDING_H

#include "base/cursor.h"
#include "base/file.h"

#define HS_PERF_MAGIC HS_TEXT("PERFILE2")
enum { HS_PERF_HEADER_BYTES = 104, HS_PERF_SPAN_BYTES = 16 };

typedef enum hs_perf_feature {
    HS_PERF_BUILD_IDS = 2,
    HS_PERF_KERNEL_VERSION = 4,
    HS_PERF_ARCH = 6,
    HS_PERF_COMMAND_LINE = 11,
    HS_PERF_BRANCH_STACK = 15,
    HS_PERF_AUXTRACE = 18,
    HS_PERF_FILE = 128,
    HS_PERF_META_INFO = 129,
    HS_PERF_FILE2 = 132,
    HS_PERF_FEATURE_COUNT = 256,
} hs_perf_feature;

enum { HS_PERF_TRACEPOINT = 2 }; /* an event's type */

typedef struct hs_perf_event {
    const char *name; /* as on simpleperf's command line */
    uint32_t type;
    uint64_t config;
    uint64_t period;        /* 0 if it was sampled by frequency */
    uint64_t sample_fields; /* the bits of `sample_type` */
    uint64_t read_format;
    bool is_off_cpu; /* it samples threads as they go to sleep */
    hs_bytes attr;   /* the whole perf_event_attr */
    hs_bytes ids;    /* 64 bits each: the ids by which samples refer to this event */
} hs_perf_event;

typedef struct hs_perf_recording {
    const hs_file *file;
    HS_LIST(hs_perf_event) events; /* at least one */
    hs_cursor records;
    bool has_feature[HS_PERF_FEATURE_COUNT];
    hs_cursor features[HS_PERF_FEATURE_COUNT]; /* empty for a missing one */
} hs_perf_recording;

/* Also true for simpleperf's other outputs, which hs_perf_open refuses by name. */
bool hs_perf_recognise(hs_bytes bytes);
/* `file` must outlive the recording. */
bool hs_perf_open(hs_perf_recording *out, hs_arena *arena, const hs_file *file, hs_error *error);

/* These are empty where the recording does not say. */
hs_text hs_perf_meta(const hs_perf_recording *recording, const char *key);
/* A feature that is one string, such as HS_PERF_ARCH. */
hs_text hs_perf_feature_text(const hs_perf_recording *recording, hs_perf_feature feature);

#endif
