/* Writes a recording as simpleperf lays one out: start, the records, the features, finish. */
#ifndef HS_FORMATS_PERF_WRITER_H
#define HS_FORMATS_PERF_WRITER_H

#include "formats/perf/records.h"

typedef struct hs_perf_writer {
    hs_buffer out;
    size_t attr_entry_size, attrs_start, records_start;
} hs_perf_writer;

typedef struct hs_perf_section {
    size_t feature;
    hs_bytes body;
} hs_perf_section;

/* One for each feature, in the order of their bodies in the file. */
typedef HS_LIST(hs_perf_section) hs_perf_sections;

/* Takes the events of `model`, with their ids. */
hs_perf_writer hs_perf_writer_start(hs_arena *arena, const hs_perf_recording *model);
/* `bytes` is a whole record. It is split if it is too large for Linux perf to skip. */
void hs_perf_writer_add(hs_perf_writer *writer, uint32_t type, hs_bytes bytes);
hs_bytes hs_perf_writer_finish(hs_perf_writer *writer, const hs_perf_sections *sections);

/* Appends the header of a record of one of simpleperf's own types. */
void hs_perf_write_record_header(hs_buffer *out, uint32_t type, size_t body_size);

#endif
