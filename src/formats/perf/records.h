/* A recording's records, one at a time and in a fixed amount of memory. Compressed ones are
 * expanded and split ones joined, so a caller sees neither. */
#ifndef HS_FORMATS_PERF_RECORDS_H
#define HS_FORMATS_PERF_RECORDS_H

#include "base/buffer.h"
#include "formats/perf/recording.h"

typedef enum hs_perf_record_type {
    HS_PERF_MMAP = 1,
    HS_PERF_LOST = 2,
    HS_PERF_COMM = 3,
    HS_PERF_EXIT = 4,
    HS_PERF_FORK = 7,
    HS_PERF_SAMPLE = 9,
    HS_PERF_MMAP2 = 10,
    HS_PERF_AUX_DATA = 71,
    HS_PERF_COMPRESSED = 81,
    HS_PERF_SIMPLEPERF_TYPES = 32768, /* from here on, `misc` is the high half of the size */
    HS_PERF_KERNEL_SYMBOLS = 32769,
    HS_PERF_SPLIT = 32772,
    HS_PERF_SPLIT_END = 32773,
    HS_PERF_EVENT_IDS = 32774,
} hs_perf_record_type;

enum { HS_PERF_RECORD_HEADER_BYTES = 8 };

/* Valid until the next one is read. */
typedef struct hs_perf_record {
    uint32_t type;
    bool is_in_kernel;
    hs_bytes bytes; /* all of it */
    hs_cursor body;
} hs_perf_record;

typedef struct hs_perf_records {
    const hs_file *file;
    hs_cursor in;
    uint64_t offset; /* of the latest record in the file, or of the piece that it ends in */
    size_t evicted;  /* the file's memory has been given back up to here */

    struct ZSTD_DCtx_s *zstd; /* NULL until it is needed */
    hs_bytes packed;          /* what is left of the latest compressed piece */
    bool is_zstd_drained;
    hs_buffer expanded;
    size_t expanded_at;
    uint64_t expanded_total;
    hs_buffer joined;

    const char *failure; /* NULL while all is well */
} hs_perf_records;

hs_perf_records hs_perf_records_of(hs_arena *arena, const hs_perf_recording *recording);
/* Returns false at the end, and after a failure. A failure of the cursor `out->body` is noticed by
 * the next call. So pass the same `out` each time, and zero it before the first call. */
bool hs_perf_records_next(hs_perf_record *out, hs_perf_records *records);
/* Turns a failure into an error. */
bool hs_perf_records_check(const hs_perf_records *records, hs_error *error);

#endif
