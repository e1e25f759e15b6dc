/* Steps through a recording's samples, and keeps its threads and maps as they were at each. */
#ifndef HS_FORMATS_PERF_REPLAY_H
#define HS_FORMATS_PERF_REPLAY_H

#include "formats/perf/images.h"
#include "formats/perf/sample.h"

typedef HS_LIST(hs_perf_frame) hs_perf_frames;

typedef struct hs_perf_replay {
    const hs_perf_recording *recording;
    hs_perf_files files;
    hs_perf_images images;

    hs_perf_sample sample; /* the present one */
    uint32_t thread;       /* its thread's number: one for each thread id, from 0 */

    /* These cover all the records that have been read so far. */
    uint64_t *sample_counts; /* by event */
    uint64_t first_time, last_time;
    uint64_t lost_count; /* of records, as the kernel counted them */

    hs_perf_records records;
    hs_perf_record record;
    hs_perf_ids ids;
    hs_names thread_ids;
    HS_LIST(struct hs_perf_process *) process_of_thread; /* NULL once it has exited */
    hs_perf_map_pool pool;
    hs_perf_maps kernel_maps;
    struct hs_perf_memo *memos;
    hs_perf_frames stack;
} hs_perf_replay;

/* Opens the recording and reads its symbols. `file` must outlive the replay. */
bool hs_perf_replay_open(hs_perf_replay **out, hs_arena *arena, const hs_file *file,
                         hs_error *error);
/* Moves to the next sample. False at the end, and after a failure. */
bool hs_perf_replay_next(hs_perf_replay *replay);
/* Turns a failure into an error. */
bool hs_perf_replay_check(const hs_perf_replay *replay, hs_error *error);

/* Where the present sample was taken. */
hs_perf_frame hs_perf_replay_leaf(hs_perf_replay *replay);
/* The leaf frame, and then its callers. Valid until the next call. */
const hs_perf_frames *hs_perf_replay_stack(hs_perf_replay *replay);

#endif
