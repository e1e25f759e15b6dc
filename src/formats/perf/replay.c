#include "formats/perf/replay.h"

#include "formats/perf/limits.h"

/* In a call chain, values from FIRST_MARKER up say what kind of frames follow. */
#define FIRST_MARKER (UINT64_MAX - 4094)
#define KERNEL_MARKER (UINT64_MAX - 127)
#define USER_MARKER (UINT64_MAX - 511)

enum { INODE_BYTES = 24, PROTECTION_JIT = 0x4000, MEMO_BITS = 14 };

typedef struct hs_perf_process {
    uint32_t pid, thread_count;
    hs_perf_maps maps;
} process;

/* Samples repeat the same few return addresses, so most lookups end in a table of these. */
typedef struct hs_perf_memo {
    uint64_t address, maps_version;
    hs_perf_frame frame;
} memo;

static hs_arena *arena_of(const hs_perf_replay *replay)
{
    return replay->pool.arena;
}

static hs_bytes key_of(const uint32_t *tid)
{
    return (hs_bytes){(const char *)tid, sizeof *tid};
}

static void end_thread(hs_perf_replay *replay, uint32_t number)
{
    process *ended = replay->process_of_thread.items[number];
    replay->process_of_thread.items[number] = NULL;
    if (ended && --ended->thread_count == 0)
        hs_perf_maps_clear(&ended->maps);
}

static bool is_running_in(const hs_perf_replay *replay, uint32_t number, uint32_t pid)
{
    const process *found = number == HS_NONE ? NULL : replay->process_of_thread.items[number];
    return found && found->pid == pid;
}

/* A thread is created when a record first mentions it, and again when its id appears in another
 * process. */
static process *meet_thread(hs_perf_replay *replay, uint32_t pid, uint32_t tid)
{
    uint32_t number = hs_names_add_copy(&replay->thread_ids, key_of(&tid));
    if (number == replay->process_of_thread.count)
        HS_PUSH(arena_of(replay), &replay->process_of_thread, NULL);
    if (!is_running_in(replay, number, pid)) {
        end_thread(replay, number);
        process *owner =
            pid == tid ? HS_NEW(arena_of(replay), process, 1) : meet_thread(replay, pid, pid);
        if (owner->thread_count++ == 0) {
            owner->pid = pid;
            owner->maps = hs_perf_maps_empty(&replay->pool);
            hs_perf_images_map_symbol_map(&replay->images, &owner->maps, pid);
        }
        replay->process_of_thread.items[number] = owner;
    }
    replay->thread = number;
    return replay->process_of_thread.items[number];
}

static void take_map(hs_perf_replay *replay, hs_perf_record *record)
{
    hs_cursor *in = &record->body;
    uint32_t pid = hs_cursor_u32(in);
    uint32_t tid = hs_cursor_u32(in);
    hs_perf_map map = {.start = hs_cursor_u64(in)};
    uint64_t size = hs_cursor_u64(in);
    map.end = map.start + HS_MIN(size, UINT64_MAX - map.start);
    map.file_offset = hs_cursor_u64(in);
    if (record->type == HS_PERF_MMAP2) {
        hs_cursor_text(in, INODE_BYTES);
        map.is_jit = hs_cursor_u32(in) & PROTECTION_JIT;
        hs_cursor_u32(in); /* flags */
    }
    hs_text path = hs_cursor_string(in);
    if (in->failure)
        return;
    map.image = hs_perf_images_add(&replay->images, path, record->is_in_kernel);
    hs_perf_maps_add(
        record->is_in_kernel ? &replay->kernel_maps : &meet_thread(replay, pid, tid)->maps, map);
}

static void take_fork_or_exit(hs_perf_replay *replay, hs_perf_record *record)
{
    hs_cursor *in = &record->body;
    uint32_t pid = hs_cursor_u32(in);
    uint32_t parent_pid = hs_cursor_u32(in);
    uint32_t tid = hs_cursor_u32(in);
    uint32_t parent_tid = hs_cursor_u32(in);
    if (record->type == HS_PERF_EXIT) {
        uint32_t number = hs_names_find(&replay->thread_ids, key_of(&tid));
        if (is_running_in(replay, number, pid))
            end_thread(replay, number);
    } else if (tid != parent_tid && (pid == tid || pid == parent_pid)) {
        const process *parent = meet_thread(replay, parent_pid, parent_tid);
        process *child = meet_thread(replay, pid, tid);
        if (pid != parent_pid)
            hs_perf_maps_inherit(&child->maps, &parent->maps);
    }
}

static bool take_sample(hs_perf_replay *replay, hs_perf_record *record)
{
    hs_perf_sample *sample = &replay->sample;
    if (!hs_perf_sample_read(sample, record, &replay->ids))
        return false;
    meet_thread(replay, sample->pid, sample->tid);
    replay->sample_counts[sample->event]++;
    replay->first_time = HS_MIN(replay->first_time, sample->time);
    replay->last_time = HS_MAX(replay->last_time, sample->time);
    return true;
}

/* True for a sample. */
static bool take_record(hs_perf_replay *replay, hs_perf_record *record)
{
    hs_cursor *in = &record->body;
    switch (record->type) {
    case HS_PERF_SAMPLE:
        return take_sample(replay, record);
    case HS_PERF_MMAP:
    case HS_PERF_MMAP2:
        take_map(replay, record);
        break;
    case HS_PERF_FORK:
    case HS_PERF_EXIT:
        take_fork_or_exit(replay, record);
        break;
    case HS_PERF_COMM: {
        uint32_t pid = hs_cursor_u32(in);
        meet_thread(replay, pid, hs_cursor_u32(in));
        break;
    }
    case HS_PERF_LOST:
        hs_cursor_u64(in); /* the event's id */
        replay->lost_count += hs_cursor_u64(in);
        break;
    case HS_PERF_KERNEL_SYMBOLS:
        hs_perf_images_add_kernel_symbols(&replay->images, hs_cursor_text(in, hs_cursor_u32(in)));
        break;
    case HS_PERF_EVENT_IDS:
        hs_perf_ids_amend(&replay->ids, in);
        break;
    default:
        break;
    }
    return false;
}

bool hs_perf_replay_open(hs_perf_replay **out, hs_arena *arena, const hs_file *file,
                         hs_error *error)
{
    hs_perf_recording *recording = HS_NEW(arena, hs_perf_recording, 1);
    hs_perf_replay *replay = *out = HS_NEW(arena, hs_perf_replay, 1);
    if (!hs_perf_open(recording, arena, file, error) ||
        !hs_perf_files_read(&replay->files, arena, recording, error))
        return false;
    replay->recording = recording;
    replay->images = hs_perf_images_of(arena, &replay->files);
    replay->sample_counts = HS_NEW(arena, uint64_t, recording->events.count);
    replay->first_time = UINT64_MAX;
    replay->records = hs_perf_records_of(arena, recording);
    replay->ids = hs_perf_ids_of(arena, recording);
    replay->thread_ids.arena = replay->pool.arena = arena;
    replay->kernel_maps = hs_perf_maps_empty(&replay->pool);
    replay->memos = HS_NEW(arena, memo, (size_t)1 << MEMO_BITS);
    return true;
}

bool hs_perf_replay_next(hs_perf_replay *replay)
{
    hs_perf_record *record = &replay->record;
    while (hs_perf_records_next(record, &replay->records)) {
        bool is_sample = take_record(replay, record);
        if (HS_MAX(replay->pool.node_count, replay->pool.added_count) > HS_PERF_MAX_MAPS ||
            replay->process_of_thread.count > HS_PERF_MAX_THREADS)
            hs_cursor_fail(&record->body, "it is over the limit of maps or of threads");
        else if (is_sample)
            return true;
    }
    return false;
}

bool hs_perf_replay_check(const hs_perf_replay *replay, hs_error *error)
{
    return hs_perf_records_check(&replay->records, error);
}

static inline hs_perf_frame resolve(hs_perf_replay *replay, uint64_t address, bool is_in_kernel)
{
    const hs_perf_maps *maps = is_in_kernel
                                   ? &replay->kernel_maps
                                   : &replay->process_of_thread.items[replay->thread]->maps;
    uint64_t mixed = (address ^ maps->version << 40) * 0x9e3779b97f4a7c15U;
    memo *known = &replay->memos[mixed >> (64 - MEMO_BITS)];
    if (known->address == address && known->maps_version == maps->version)
        return known->frame;
    const hs_perf_map *map = hs_perf_maps_find(maps, address);
    if (!map)
        return (hs_perf_frame){HS_PERF_NO_IMAGE, HS_NONE};
    *known = (memo){address, maps->version,
                    hs_perf_images_find(&replay->images, map, address, is_in_kernel)};
    return known->frame;
}

hs_perf_frame hs_perf_replay_leaf(hs_perf_replay *replay)
{
    return resolve(replay, replay->sample.ip, replay->sample.is_in_kernel);
}

const hs_perf_frames *hs_perf_replay_stack(hs_perf_replay *replay)
{
    const hs_perf_sample *sample = &replay->sample;
    hs_perf_frames *stack = &replay->stack;
    HS_RESERVE(arena_of(replay), stack, sample->chain.size / sizeof(uint64_t) + 1);
    stack->items[0] = hs_perf_replay_leaf(replay);
    stack->count = 1;
    bool is_in_kernel = sample->is_in_kernel, is_first = true;
    for (hs_cursor in = hs_cursor_of(sample->chain); hs_cursor_left(&in);) {
        uint64_t address = hs_cursor_u64(&in);
        if (address >= FIRST_MARKER) {
            is_in_kernel = address == KERNEL_MARKER || (is_in_kernel && address != USER_MARKER);
            continue;
        }
        bool repeats_leaf = is_first && address == sample->ip;
        is_first = false;
        if (repeats_leaf)
            continue;
        hs_perf_frame frame = resolve(replay, address, is_in_kernel);
        if (frame.image == HS_PERF_NO_IMAGE)
            break; /* an unmapped address means that unwinding has gone wrong */
        stack->items[stack->count++] = frame;
    }
    return stack;
}
