/* A sample record's fields, and which event it is of. */
#ifndef HS_FORMATS_PERF_SAMPLE_H
#define HS_FORMATS_PERF_SAMPLE_H

#include "base/names.h"
#include "formats/perf/records.h"

/* The bits of an event's `sample_fields`, as far as hotset reads them. */
enum {
    HS_PERF_HAS_IP = 1 << 0,
    HS_PERF_HAS_TID = 1 << 1,
    HS_PERF_HAS_TIME = 1 << 2,
    HS_PERF_HAS_ADDRESS = 1 << 3,
    HS_PERF_HAS_READ = 1 << 4,
    HS_PERF_HAS_CHAIN = 1 << 5,
    HS_PERF_HAS_ID = 1 << 6,
    HS_PERF_HAS_CPU = 1 << 7,
    HS_PERF_HAS_PERIOD = 1 << 8,
    HS_PERF_HAS_STREAM_ID = 1 << 9,
    HS_PERF_HAS_IDENTIFIER = 1 << 16,
};

typedef struct hs_perf_sample {
    uint32_t event; /* an index into the recording's */
    uint32_t pid, tid;
    bool is_in_kernel;
    uint64_t ip;
    uint64_t time;   /* in nanoseconds; it can step backwards */
    uint64_t period; /* how many events it stands for */
    hs_bytes chain;  /* 64 bits each, the innermost first */
} hs_perf_sample;

/* From an id in a sample to its event. */
typedef struct hs_perf_ids {
    const hs_perf_recording *recording;
    hs_names ids;
    HS_LIST(uint32_t) events;
} hs_perf_ids;

hs_perf_ids hs_perf_ids_of(hs_arena *arena, const hs_perf_recording *recording);
/* Takes in the body of an HS_PERF_EVENT_IDS record. */
void hs_perf_ids_amend(hs_perf_ids *ids, hs_cursor *body);
/* HS_NONE for an unknown id, given as its 8 bytes. */
uint32_t hs_perf_ids_find(const hs_perf_ids *ids, hs_bytes id);

/* False if the record's body has failed. */
bool hs_perf_sample_read(hs_perf_sample *out, hs_perf_record *record, const hs_perf_ids *ids);

#endif
